openapi: VERSION
info: {title: The Shop API, version: "1"}
servers:
  - url: "ADDRESS/{version}"
    variables: {version: {default: v1}}
security: [{token: []}]
paths:
  /orders:
    get:
      operationId: orders/list
      description: Costs ${nothing}, or $HOME.
      parameters:
        - {name: "page[size]", in: query, schema: {type: integer, maximum: 50}}
        - {name: state, in: query, schema: {type: array, items: {type: string}}}
  /orders/{order.id}/refunds:
    parameters: [{$ref: "#/components/parameters/order"}]
    post:
      operationId: refund
      requestBody:
        content:
          application/json: {schema: {$ref: "#/components/schemas/Refund"}}
  /pictures:
    put:
      requestBody:
        content:
          image/png: {}
    post:
      requestBody:
        content:
          application/json: {schema: {$ref: "ADDRESS/elsewhere.yaml#/Picture"}}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    order: {name: order.id, in: path, required: true, schema: {type: string}, description: Not case-sensitive.}
  schemas:
    Refund:
      allOf:
        - type: object
          required: [id, amount]
          properties:
            id: {type: string, readOnly: true}
            amount: {type: number, minimum: 1}
        - properties:
            note: NULLABLE
            earlier: {$ref: "#/components/schemas/Refund"}
