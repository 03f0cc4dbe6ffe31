package cart

class Postage {
    lateinit var rates: Map<String, Int>

    fun of(parcels: List<Size>, country: String = "NL"): Int {
        val rate = rates[country]!!
        return parcels.map { weight(it) }.sum() * rate
    }

    private fun weight(size: Size) = when (size) {
        Size.SMALL -> 2
        Size.LARGE -> 5
    }
}
