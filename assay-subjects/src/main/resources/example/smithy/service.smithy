$version: "2"

namespace example.sink

use aws.protocols#restJson1
use smithy.protocols#rpcv2Cbor

@restJson1
@rpcv2Cbor
service Sink {
    operations: [PutEverything, PutBlob, PutText, PutNote, Ping]
    errors: [Refused, Broken]
}

@http(method: "POST", uri: "/things/{id}/{at}/{path+}?kind=all", code: 201)
operation PutEverything {
    input := {
        @required
        @httpLabel
        id: Long

        @required
        @httpLabel
        at: Timestamp

        @required
        @httpLabel
        path: String

        @httpQuery("token")
        @idempotencyToken
        token: String

        @httpQuery("tag")
        tags: Words

        @httpQueryParams
        others: Labels

        @httpHeader("X-Since")
        since: Timestamp

        @httpHeader("X-Words")
        words: Words

        @httpPrefixHeaders("X-Meta-")
        meta: Labels

        everything: Everything

        @required
        @range(min: 1, max: 9)
        count: Integer
    }

    output := {
        @httpResponseCode
        code: Integer

        @httpHeader("X-Dates")
        dates: Dates

        @httpPrefixHeaders("X-Meta-")
        meta: Labels

        everything: Everything
    }
}

@http(method: "POST", uri: "/blob")
operation PutBlob {
    input: BlobPayload
    output: BlobPayload
}

structure BlobPayload {
    @httpPayload
    content: Blob
}

@http(method: "POST", uri: "/text")
operation PutText {
    input: TextPayload
    output: TextPayload
}

structure TextPayload {
    @httpPayload
    content: String
}

@http(method: "POST", uri: "/note")
operation PutNote {
    input: NotePayload
    output: NotePayload
}

structure NotePayload {
    @httpPayload
    note: Note
}

@http(method: "POST", uri: "/ping")
operation Ping {}

@error("client")
@httpError(409)
structure Refused {
    @required
    message: String

    @httpHeader("Retry-After")
    after: Integer
}

@error("server")
structure Broken {
    message: String
}
