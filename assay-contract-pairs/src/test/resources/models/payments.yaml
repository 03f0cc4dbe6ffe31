openapi: 3.1.0
info: {title: Payments, version: "1"}
paths:
  /payments:
    post:
      operationId: createPayment
      parameters:
        - {name: Idempotency-Key, in: header, required: true, schema: {type: string, format: uuid}}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Order"}
      responses:
        "200":
          description: The payment
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Payment"}
        "402":
          description: The bank declined
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Decline"}
  /payments/{id}:
    get:
      operationId: getPayment
      parameters:
        - {name: id, in: path, required: true, schema: {type: string, format: uuid}}
      responses:
        "200":
          description: The payment
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Payment"}
        "404": {description: There is no such payment}
components:
  schemas:
    Money:
      type: object
      required: [minor_units, currency]
      properties:
        minor_units: {type: integer, format: int64, exclusiveMinimum: 0}
        currency: {type: string, enum: [EUR, GBP, JPY]}
    Order:
      type: object
      required: [amount]
      properties:
        amount: {$ref: "#/components/schemas/Money"}
        reference: {type: string, maxLength: 35}
        metadata: {type: object, additionalProperties: {type: string}}
    Payment:
      type: object
      required: [id, amount, state, created_at]
      properties:
        id: {type: string, format: uuid}
        amount: {$ref: "#/components/schemas/Money"}
        state: {type: string, enum: [pending, settled, refunded]}
        created_at: {type: string, format: date-time}
    Decline:
      type: object
      required: [code]
      properties:
        code: {type: integer, format: int32, minimum: 1, maximum: 99}
        advice: {type: string}
