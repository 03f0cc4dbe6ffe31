openapi: 3.1.0
info: {title: Notes, version: "1"}
paths:
  /notes:
    post:
      operationId: addNote
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Note"}
      responses:
        "201":
          description: Stored.
          headers:
            Location:
              required: true
              schema: {type: string}
        "400": {description: Not a note.}
  /notes/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer, format: int64}}
    get:
      operationId: getNote
      responses:
        "200":
          description: The note.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Note"}
        "400": {description: Not an id.}
        "404": {description: No such note.}
    delete:
      operationId: deleteNote
      responses:
        "204": {description: Deleted.}
        "400": {description: Not an id.}
        "404": {description: No such note.}
components:
  schemas:
    Note:
      type: object
      required: [text, stars]
      properties:
        text: {type: string, minLength: 1, maxLength: 200}
        stars: {type: integer, minimum: 1, maximum: 5}
