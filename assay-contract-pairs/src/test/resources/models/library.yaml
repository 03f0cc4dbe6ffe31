openapi: 3.0.3
info: {title: Lending library, version: "1"}
paths:
  /books:
    get:
      operationId: listBooks
      parameters:
        - {name: author, in: query, schema: {type: string, minLength: 1}}
        - {name: limit, in: query, schema: {type: integer, format: int32, minimum: 1, maximum: 50}}
      responses:
        "200":
          description: The matching books
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Book"}}
    post:
      operationId: addBook
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Book"}
      responses:
        "201":
          description: The book as it is stored
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
        "409": {$ref: "#/components/responses/Refusal"}
  /books/{isbn}:
    parameters:
      - {name: isbn, in: path, required: true, schema: {$ref: "#/components/schemas/Isbn"}}
    get:
      operationId: getBook
      responses:
        "200":
          description: The book
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
        "404": {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: removeBook
      responses:
        "204": {description: It is gone}
        "404": {$ref: "#/components/responses/Refusal"}
components:
  responses:
    Refusal:
      description: Why the request was refused
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Refusal"}
  schemas:
    Isbn: {type: string, pattern: "^97[89][0-9]{10}$"}
    Book:
      type: object
      required: [isbn, title, copies]
      properties:
        isbn: {$ref: "#/components/schemas/Isbn"}
        title: {type: string, minLength: 1, maxLength: 200}
        authors: {type: array, items: {type: string}}
        published: {type: string, format: date}
        copies: {type: integer, format: int32, minimum: 0, maximum: 1000}
    Refusal:
      type: object
      required: [reason]
      properties:
        reason: {type: string}
