$version: "2"

namespace example.sink

structure Everything {
    flag: Boolean
    tiny: Byte
    small: Short
    single: Float
    wide: Double
    huge: BigInteger
    exact: BigDecimal
    bytes: Blob
    anything: Document
    choice: Choice
    colour: Colour
    level: Level
    gaps: Gaps
    distinct: Distinct
    next: Everything

    retries: Integer = 3

    @jsonName("Postal-Code")
    @pattern("^[A-Z]{2}[0-9]{1,3}$")
    postcode: String

    @length(min: 2, max: 5)
    nickname: String

    epoch: Timestamp

    @timestampFormat("date-time")
    dateTime: Timestamp

    @timestampFormat("http-date")
    httpDate: Timestamp
}

structure Note {
    text: String
    at: Timestamp
}

union Choice {
    word: String
    note: Note
    bytes: Blob
    none: Unit
}

enum Colour {
    RED = "red"
    GREEN = "green"
}

intEnum Level {
    LOW = 1
    HIGH = 10
}

@sparse
list Gaps {
    member: Integer
}

@uniqueItems
list Distinct {
    member: String
}

list Words {
    member: String
}

list Dates {
    member: Timestamp
}

map Labels {
    key: String
    value: String
}
