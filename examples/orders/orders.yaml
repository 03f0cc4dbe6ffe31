openapi: 3.0.3
info: {title: Orders, version: "1"}
paths:
  /orders:
    post:
      operationId: placeOrder
      tags: [orders]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Basket"}
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "400": {$ref: "#/components/responses/Problem"}
  /orders/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string, format: uuid}}
    get:
      operationId: getOrder
      tags: [orders]
      responses:
        "200": {$ref: "#/components/responses/Order"}
        "404": {$ref: "#/components/responses/Problem"}
    delete:
      operationId: cancelOrder
      tags: [orders]
      responses:
        "204": {description: It is cancelled}
        "404": {$ref: "#/components/responses/Problem"}
components:
  responses:
    Order:
      description: The order
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Order"}
    Problem:
      description: Why the request was refused
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Problem"}
  schemas:
    Basket:
      type: object
      required: [item, quantity]
      properties:
        item: {type: string, minLength: 1, maxLength: 40}
        quantity: {type: integer, format: int32, minimum: 1, maximum: 99}
    Order:
      type: object
      required: [id, basket, placed]
      properties:
        id: {type: string, format: uuid}
        basket: {$ref: "#/components/schemas/Basket"}
        placed: {type: string, format: date-time}
    Problem:
      type: object
      required: [reason]
      properties:
        reason: {type: string}
