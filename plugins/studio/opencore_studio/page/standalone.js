// The page as `opencore studio` serves it. This is all that knows of the WebSocket.
import { mount } from "./studio.js";

const RETRY_MS = 1500;
const url = new URL("socket", location.href);
url.protocol = "ws:";

let socket;

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function connect() {
  socket = new WebSocket(url);
  socket.onopen = () => page.connected();
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "state") document.title = `${message.state.file} – OpenCore Studio`;
    page.receive(message);
  };
  socket.onclose = () => {
    page.disconnected(
      "The studio has stopped. Your edits are saved. Run opencore studio again, and open its new address.",
    );
    setTimeout(connect, RETRY_MS);
  };
}

connect();
const page = mount(document.body, { send, prototypeUrl: "prototype" });
