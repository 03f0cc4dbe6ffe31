# Tests a client from the AWS SDK for JavaScript against a scripted server on loopback. It needs Node.js 20 or later.
checks:
  lambda.client:
    gate: contract
    spec: lambda.smithy
    before: npm ci --prefer-offline --ignore-scripts --no-audit --no-fund
    client-driver: node driver.mjs
    wire-exact: true
