package cart

@JvmInline
value class Cents(val amount: Int) {
    init {
        require(amount >= 0)
    }
}

enum class Size { SMALL, LARGE }

data class Item(val name: String, val price: Cents, val size: Size = Size.SMALL, val note: String? = null)

sealed interface Discount {
    data object None : Discount

    object Half : Discount

    data class Voucher(val worth: Cents) : Discount
}

fun total(items: List<Item>, discount: Discount = Discount.None): Long {
    val sum = items.sumOf { it.price.amount.toLong() }
    return when (discount) {
        Discount.None -> sum
        Discount.Half -> sum / 2
        is Discount.Voucher -> maxOf(0, sum - discount.worth.amount)
    }
}

fun label(name: String, note: String?): String = if (note == null) name else "$name ($note)"
