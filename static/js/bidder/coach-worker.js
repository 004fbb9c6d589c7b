import * as answers from "./review.js";

addEventListener("message", ({ data: { question, sale }, ports: [port] }) => {
  port.postMessage(answers[question](sale));
});

postMessage("ready");
