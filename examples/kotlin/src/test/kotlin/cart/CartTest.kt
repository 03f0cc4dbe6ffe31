package cart

import dev.assay.gen.Gen
import dev.assay.junit.Assay
import dev.assay.junit.AssayTest
import dev.assay.property.Property.forAll
import dev.assay.property.junit.ForAll
import dev.assay.property.junit.Property
import kotlin.test.assertEquals
import kotlin.test.assertTrue

class CartTest {
    @Property
    fun `a discount lowers the total, but not below zero`(@ForAll items: List<Item>, @ForAll discount: Discount) {
        assertTrue(total(items, discount) in 0..total(items))
    }

    @Property
    fun `a voucher pays for an item of its worth`(@ForAll item: Item, @ForAll worth: Cents) =
        total(listOf(item.copy(price = worth)), Discount.Voucher(worth)) == 0L

    @AssayTest
    fun `a label ends with the note (if there is one)`(assay: Assay) {
        assay.check(forAll(Gen.of(Item::class.java)) { item ->
            assertEquals(item.note?.let { " ($it)" } ?: "", label(item.name, item.note).removePrefix(item.name))
        })
    }

    // It can catch every mutant because none is made of what the compiler adds, such as the checks behind lateinit and !!.
    @Property(tries = 64, set = ["must-catch=100%"])
    fun `postage goes by weight`(@ForAll parcels: List<Size>) {
        val postage = Postage().apply { rates = mapOf("NL" to 3) }
        assertEquals(6 * parcels.size + 9 * parcels.count { it == Size.LARGE }, postage.of(parcels))
    }
}
