openapi: 3.0.3
info: {title: Kitchen sink, version: "1"}
paths:
  /labels/{text}/{count}/{flag}/{colour}:
    get:
      operationId: labels
      parameters:
        - {name: text, in: path, required: true, schema: {type: string}}
        - {name: count, in: path, required: true, schema: {type: integer, format: int64}}
        - {name: flag, in: path, required: true, schema: {type: boolean}}
        - {name: colour, in: path, required: true, schema: {$ref: "#/components/schemas/Colour"}}
      responses:
        "204": {description: Done}
  /query:
    get:
      operationId: query
      parameters:
        - {name: text, in: query, required: true, schema: {type: string, maxLength: 12}}
        - {name: page-size, in: query, schema: {type: integer, format: int32, minimum: 1, maximum: 100, default: 20}}
        - {name: ratio, in: query, schema: {type: number, format: double}}
        - {name: id, in: query, schema: {type: string, format: uuid}}
        - {name: tag, in: query, schema: {type: array, items: {type: string}}}
      responses:
        "200":
          description: Some rows
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Scalars"}}
  /delimited:
    get:
      operationId: delimited
      parameters:
        - {name: commas, in: query, explode: false, schema: {type: array, items: {type: integer}}}
        - {name: pipes, in: query, style: pipeDelimited, explode: false, schema: {type: array, items: {type: string}}}
        - {name: spaces, in: query, style: spaceDelimited, explode: false, schema: {type: array, items: {type: string}}}
      responses:
        "204": {description: Done}
  /headers:
    get:
      operationId: headers
      parameters:
        - {name: X-Text, in: header, required: true, schema: {type: string}}
        - {name: X-Count, in: header, schema: {type: integer, format: int32}}
      responses:
        "200":
          description: Headers alone
          headers:
            X-Trace: {required: true, schema: {type: string}}
            X-Remaining: {schema: {type: integer, minimum: 0}}
  /header-list:
    get:
      operationId: headerList
      parameters:
        - {name: X-Tags, in: header, required: true, schema: {type: array, minItems: 1, items: {type: string, pattern: "^[a-z]+$"}}}
      responses:
        "204": {description: Done}
  /cookie:
    get:
      operationId: cookie
      parameters:
        - {name: session, in: cookie, required: true, schema: {type: string, pattern: "^[a-z0-9]{8}$"}}
      responses:
        "204": {description: Done}
  /json:
    put:
      operationId: json
      parameters:
        - {name: Idempotency-Key, in: header, schema: {type: string, format: uuid}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Everything"}
      responses:
        "200":
          description: The stored value
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Everything"}
        "409":
          description: It is there already
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Problem"}
        "5XX":
          description: The store is down
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Problem"}
  /form:
    post:
      operationId: form
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [name]
              properties:
                name: {type: string}
                age: {type: integer, format: int32}
      responses:
        "204": {description: Done}
  /multipart:
    post:
      operationId: multipart
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [title, file]
              properties:
                title: {type: string}
                file: {type: string, format: binary}
      responses:
        "204": {description: Done}
  /binary:
    post:
      operationId: binary
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema: {type: string, format: binary}
      responses:
        "200":
          description: Other bytes
          content:
            application/octet-stream:
              schema: {type: string, format: binary}
components:
  schemas:
    Colour: {type: string, enum: [red, dark-green, BLUE]}
    Scalars:
      type: object
      required: [text, small]
      properties:
        text: {type: string}
        code: {type: string, pattern: "^[A-Z]{2}-\\d{3}$"}
        small: {type: integer, format: int32, minimum: -5, maximum: 5}
        large: {type: integer, format: int64}
        single: {type: number, format: float}
        double: {type: number, format: double}
        decimal: {type: number, multipleOf: 0.01}
        flag: {type: boolean}
        bytes: {type: string, format: byte}
        day: {type: string, format: date}
        moment: {type: string, format: date-time}
        id: {type: string, format: uuid}
        colour: {$ref: "#/components/schemas/Colour"}
    Tree:
      type: object
      required: [label]
      properties:
        label: {type: string, maxLength: 4}
        children: {type: array, items: {$ref: "#/components/schemas/Tree"}}
    Everything:
      allOf:
        - $ref: "#/components/schemas/Scalars"
        - type: object
          properties:
            snake_case: {type: string}
            list: {type: array, maxItems: 3, items: {type: integer, format: int32}}
            set: {type: array, uniqueItems: true, items: {type: string}}
            map: {type: object, additionalProperties: {$ref: "#/components/schemas/Scalars"}}
            tree: {$ref: "#/components/schemas/Tree"}
    Problem:
      type: object
      required: [title]
      properties:
        title: {type: string}
        retry: {type: boolean}
        causes: {type: array, items: {type: string}}
