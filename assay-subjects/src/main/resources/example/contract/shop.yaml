openapi: 3.1.0
info: {title: Shop, version: "1"}
security: [{token: []}]
paths:
  /items:
    get:
      operationId: listItems
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 50}, example: 10}
        - {name: name, in: query, schema: {type: string}}
      responses:
        "200":
          description: Some items
          headers:
            X-Total: {required: true, schema: {type: integer, minimum: 0}}
          content:
            application/json:
              schema: {type: array, items: {$ref: "#/components/schemas/Item"}}
        4XX: {$ref: "#/components/responses/Refusal"}
    post:
      operationId: createItem
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Item"}
      responses:
        "201":
          description: The new item
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Item"}
        4XX: {$ref: "#/components/responses/Refusal"}
  /items/{itemId}:
    parameters:
      - {name: itemId, in: path, required: true, schema: {type: string}}
    get:
      operationId: getItem
      responses:
        "200":
          description: The item
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Item"}
        4XX: {$ref: "#/components/responses/Refusal"}
    delete:
      operationId: deleteItem
      responses:
        "204": {description: It is gone}
        "401": {$ref: "#/components/responses/Refusal"}
        "404": {$ref: "#/components/responses/Refusal"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  responses:
    Refusal:
      description: Why the request was refused
      content:
        application/json:
          schema: {type: object, required: [reason], properties: {reason: {type: string}}}
  schemas:
    Item:
      type: object
      required: [id, name, price]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string, minLength: 1, maxLength: 20}
        price: {type: integer, minimum: 0, maximum: 100000}
        note: {type: [string, "null"]}
