package cart

class Postage {
    lateinit var rates: Map<String, Int>

    fun of(parcels: List<Size>, country: String = "NL"): Int {
        val rate = rates[country]!!
        return parcels.map { weight(it) }.sum() * rate
    }

    private fun weight(size: Size, packing: Int = 1) = packing + when (size) {
        Size.SMALL -> 1
        Size.LARGE -> 4
    }
}
