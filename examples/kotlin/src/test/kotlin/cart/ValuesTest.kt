package cart

import dev.assay.gen.Gen
import dev.assay.property.junit.ForAll
import dev.assay.property.junit.IntRange
import dev.assay.property.junit.Property
import kotlin.test.Test
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertTrue
import org.junit.jupiter.api.AfterAll
import org.junit.jupiter.api.Nested
import org.junit.jupiter.api.TestInstance

/** Shows which values Assay makes for each kind of Kotlin type. */
class ValuesTest {
    sealed class Outcome<out V, out E> {
        data class Done<V>(val value: V) : Outcome<V, Nothing>()

        data class Failed<E>(val error: E) : Outcome<Nothing, E>()
    }

    @JvmInline
    value class Code(val text: String)

    class Delivery(val outcome: Outcome<Size, Boolean?>, val code: Code?, val tip: Cents?, val parcels: UByte) {
        var signedBy: String? = ""
    }

    @JvmInline
    value class Wrapped<T>(val content: T)

    class Bag(val gifts: List<Wrapped<Size>>)

    class Gift(val wrapped: Wrapped<Size>)

    class Timed(val limit: kotlin.time.Duration)

    private inline fun <reified T : Any> samples(): List<T> = Gen.of(T::class.java).samples(200, 1)

    @Test
    fun `only a nullable component is ever null`() {
        val items = samples<Item>()
        assertEquals(setOf(true, false), items.map { it.note == null }.toSet())
        assertEquals(Size.entries.toSet(), items.map { it.size }.toSet())
        assertTrue(items.all { it.price.amount >= 0 })
    }

    @Test
    fun `an object is its one instance`() {
        assertEquals(setOf(Discount.None, Discount.Half), samples<Discount>().filter { it !is Discount.Voucher }.toSet())
    }

    @Test
    fun `type arguments reach the members of a sealed class`() {
        val expected = Size.entries.map { Outcome.Done(it) } + listOf(true, false, null).map { Outcome.Failed(it) }
        assertEquals(expected.toSet(), samples<Delivery>().map { it.outcome }.toSet())
    }

    @Test
    fun `value classes and variables may be null too`() {
        for (part in listOf<(Delivery) -> Any?>({ it.code }, { it.tip }, { it.signedBy })) {
            assertEquals(setOf(true, false), samples<Delivery>().map { part(it) == null }.toSet())
        }
    }

    @Test
    fun `a value class has its type argument only where it stays an object`() {
        assertEquals(Size.entries.toSet(), samples<Bag>().flatMap { it.gifts }.map { it.content }.toSet())
        assertTrue("Gift.wrapped" in assertFailsWith<IllegalArgumentException> { samples<Gift>() }.message!!)
    }

    @Test
    fun `a type that hides its constructor is refused`() {
        assertTrue("Timed.limit" in assertFailsWith<IllegalArgumentException> { samples<Timed>() }.message!!)
    }

    @Nested
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    inner class Parameters {
        private val notes = mutableSetOf<Boolean>()
        private val digits = mutableSetOf<Int?>()

        @Property(tries = 200, set = ["in-place=true", "waive-control=only the values matter"])
        fun `are collected`(@ForAll note: String?, @ForAll some: List<@IntRange(max = 1) Int?>) {
            notes += note == null
            digits += some
        }

        @AfterAll
        fun `follow their types`() {
            assertEquals(setOf(true, false), notes)
            assertEquals(setOf(0, 1, null), digits)
        }
    }
}
