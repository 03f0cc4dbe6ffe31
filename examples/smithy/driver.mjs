// Reads calls as JSON lines, makes each with the SDK's client, and prints what came back.
// With DEFECT=1, the client adds 1 to MaxItems as it writes a request.
import { createInterface } from "node:readline";
import * as lambda from "@aws-sdk/client-lambda";

const client = new lambda.LambdaClient({
  endpoint: process.env.ASSAY_ENDPOINT,
  region: "us-east-1",
  credentials: { accessKeyId: "dummy", secretAccessKey: "dummy" },
  defaultsMode: "standard",
  maxAttempts: 1,
});

if (process.env.DEFECT) {
  const addOne = (next) => (call) => {
    const query = call.request.query;
    if (query.MaxItems) query.MaxItems = String(Number(query.MaxItems) + 1);
    return next(call);
  };
  client.middlewareStack.add(addOne, { step: "build" });
}

const untag = (key, value) =>
  value?.$bytes !== undefined ? Buffer.from(value.$bytes, "base64") : value?.$time ? new Date(value.$time) : value;
const plain = (key, value) => (value instanceof Uint8Array ? Buffer.from(value).toString("base64") : value);
const print = (line) => console.log(JSON.stringify(line, plain));

print({ ready: 1 });
for await (const line of createInterface({ input: process.stdin })) {
  const { id, operation, input } = JSON.parse(line, untag);
  try {
    const { $metadata, ...output } = await client.send(new lambda[`${operation}Command`](input));
    print({ id, output: { ...output, Payload: output.Payload?.length ? output.Payload : undefined } });
  } catch (error) {
    if (error instanceof lambda.LambdaServiceException) {
      const status = error.$metadata.httpStatusCode;
      print({ id, error: error.name, status, output: { Type: error.Type, Message: error.message } });
    } else {
      print({ id, failed: String(error) });
    }
  }
}
