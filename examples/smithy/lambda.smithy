$version: "2"

// Three operations of AWS Lambda, with the members that this example needs.
namespace example.lambda

use aws.protocols#restJson1

@restJson1
service Lambda {
    operations: [CreateAlias, ListAliases, Invoke]
    errors: [ResourceNotFoundException, ServiceException]
}

@mixin
structure OfFunction {
    @required
    @httpLabel
    @length(min: 1, max: 140)
    FunctionName: String
}

@http(method: "POST", uri: "/2015-03-31/functions/{FunctionName}/aliases", code: 201)
operation CreateAlias {
    input := with [OfFunction] {
        @required
        Name: String

        @required
        FunctionVersion: String

        Description: String

        RoutingConfig: Routing
    }

    output: Alias
}

@readonly
@http(method: "GET", uri: "/2015-03-31/functions/{FunctionName}/aliases")
operation ListAliases {
    input := with [OfFunction] {
        @httpQuery("Marker")
        Marker: String

        @httpQuery("MaxItems")
        @range(min: 1, max: 10000)
        MaxItems: Integer
    }

    output := {
        NextMarker: String
        Aliases: Aliases
    }
}

@http(method: "POST", uri: "/2015-03-31/functions/{FunctionName}/invocations")
operation Invoke {
    input := with [OfFunction] {
        @httpHeader("X-Amz-Client-Context")
        ClientContext: String

        @httpQuery("Qualifier")
        Qualifier: String

        @httpPayload
        Payload: Blob
    }

    output := {
        @httpResponseCode
        StatusCode: Integer

        @httpHeader("X-Amz-Executed-Version")
        ExecutedVersion: String

        @httpPayload
        Payload: Blob
    }
}

structure Alias {
    AliasArn: String
    Name: String
    FunctionVersion: String
    RoutingConfig: Routing
}

list Aliases {
    member: Alias
}

structure Routing {
    AdditionalVersionWeights: Weights
}

map Weights {
    key: String

    @range(min: 0, max: 1)
    value: Double
}

@mixin
structure Detail {
    Type: String

    @required
    @length(min: 1)
    Message: String
}

@error("client")
@httpError(404)
structure ResourceNotFoundException with [Detail] {}

@error("server")
structure ServiceException with [Detail] {}
