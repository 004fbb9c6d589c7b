// For a player who has looked away: a quiet chime and a buzz. The screen is kept awake, too.
import { keepAwakeWhile } from "../live/awake.js";
import { onRegion, pulseOf } from "../live/regions.js";

const KEY = "lantern-auction:alerts";
const CALLS = {
  start: { notes: [523, 784], buzz: [80, 60, 80] },
  hurry: { notes: [880, 880], buzz: [200] },
};
const NOTE_SECONDS = 0.16;
const VOLUME = 0.08;

export function alertPlayer(table) {
  const toggle = document.getElementById("alerts");
  let audio = null;
  let wasPlaying = null;
  const isPlaying = () => pulseOf(table).status === "playing" && "seated" in pulseOf(table);

  function call({ notes, buzz }) {
    // Browsers allow neither before the visitor has touched the site.
    if (!toggle.checked || navigator.userActivation?.hasBeenActive === false) return;
    navigator.vibrate?.(buzz);
    audio ??= new AudioContext();
    notes.forEach((frequency, index) => chime(audio, frequency, index * NOTE_SECONDS));
  }

  const tendScreen = keepAwakeWhile(isPlaying);

  try {
    toggle.checked = true;
    toggle.checked = localStorage.getItem(KEY) !== "off";
    toggle.addEventListener("change", () => localStorage.setItem(KEY, toggle.checked ? "on" : "off"));
  } catch {
    // Storage is switched off, so the switch is not remembered.
  }
  toggle.addEventListener("change", () => call(CALLS.start));
  // An iPhone lets sound start only from a touch.
  addEventListener("pointerup", () => toggle.checked && (audio ??= new AudioContext()).resume());
  table.addEventListener("table:hurry", () => call(CALLS.hurry));
  onRegion(table, "pulse", () => {
    if (isPlaying() === wasPlaying) return;
    wasPlaying = isPlaying();
    if (wasPlaying && !pulseOf(table).cards) call(CALLS.start);
    tendScreen();
  });
}

function chime(audio, frequency, delay) {
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { frequency });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + 0.4);
  tone.connect(volume).connect(audio.destination);
  tone.start(start);
  tone.stop(start + 0.4);
}
