// A bare keep-alive HTTP client. The load shares the machine with the server, so it must be cheap.
import { connect } from "node:net";

export class Connection {
  #socket;
  #received = "";
  #waiting;

  constructor(port) {
    this.#socket = connect(port, "127.0.0.1").setNoDelay(true).setEncoding("latin1");
    this.#socket.on("data", (data) => this.#read(data));
    this.#socket.on("error", (error) => this.#waiting?.reject(error));
  }

  /** Any answer of 400 or more ends the run: a figure with errors in it would mislead. */
  request(path, body, headers = {}) {
    const lines = Object.entries({ Host: "127.0.0.1", "Content-Length": body?.length ?? 0, ...headers });
    const head = lines.map(([name, value]) => `${name}: ${value}\r\n`).join("");
    const method = body === undefined ? "GET" : "POST";
    this.#socket.write(`${method} ${path} HTTP/1.1\r\n${head}\r\n${body ?? ""}`);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject }));
  }

  async json(path, body, token) {
    const headers = { "Content-Type": "application/json" };
    if (token) headers.Authorization = `Bearer ${token}`;
    return JSON.parse((await this.request(path, JSON.stringify(body), headers)).body);
  }

  close() {
    this.#socket.destroy();
  }

  #read(data) {
    this.#received += data;
    const headEnd = this.#received.indexOf("\r\n\r\n");
    if (headEnd < 0) return;
    const head = this.#received.slice(0, headEnd);
    const body = this.#received.slice(headEnd + 4);
    if (body.length < Number(/content-length: (\d+)/i.exec(head)[1])) return;
    this.#received = "";
    if (Number(head.slice(9, 12)) < 400) this.#waiting.resolve({ head, body });
    else this.#waiting.reject(new Error(`${head}\n${body}`));
  }
}
