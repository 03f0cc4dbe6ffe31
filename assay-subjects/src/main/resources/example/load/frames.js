// Echoes messages that follow a little-endian length of two bytes, in two writes. It greets first if GREET is set.
require('net').createServer({noDelay: true}, socket => {
  let pending = Buffer.alloc(0);
  if (process.env.GREET) socket.write(Buffer.from([2, 0, 104, 105]));
  socket.on('error', () => {}).on('data', piece => {
    pending = Buffer.concat([pending, piece]);
    while (pending.length >= 2 && pending.length >= 2 + pending.readUInt16LE()) {
      const frame = pending.subarray(0, 2 + pending.readUInt16LE());
      pending = pending.subarray(frame.length);
      socket.write(frame.subarray(0, 1));
      socket.write(process.env.TWICE ? Buffer.concat([frame.subarray(1), frame]) : frame.subarray(1));
    }
  });
}).listen(process.env.PORT, '127.0.0.1');
