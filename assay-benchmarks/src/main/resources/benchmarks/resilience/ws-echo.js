// An echo server on the ws package. It listens for errors only if it is given an argument.
const { WebSocketServer } = require("ws");

new WebSocketServer({ host: "127.0.0.1", port: Number(process.env.PORT) }).on("connection", (socket) => {
  socket.on("message", (data, binary) => socket.send(data, { binary }));
  if (process.argv[2]) socket.on("error", () => {});
});
