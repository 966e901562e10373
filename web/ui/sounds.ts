// Sound effects. The browser synthesises them, so there is nothing to download.

import { preference } from "../game/storage.js";

const VOLUME = 0.05;

const TUNES: Record<string, [wave: OscillatorType, seconds: number, ...hertz: number[]]> = {
  dice_rolled: ["triangle", 0.035, 310, 190, 260, 170],
  dice_set_aside: ["sine", 0.06, 660],
  turn_banked: ["sine", 0.09, 784, 1047],
  greeded_out: ["triangle", 0.16, 247, 185],
  turn_timed_out: ["triangle", 0.16, 247, 185],
  final_round_started: ["sine", 0.13, 440, 440, 659],
  game_finished: ["sine", 0.13, 523, 659, 784, 1047],
  your_turn: ["sine", 0.12, 587, 880],
};

let audio: AudioContext | undefined;

const isOn = () => preference("sounds") !== "off";

// Browsers allow sound only once it has been started from a tap or a key.
function unlock() {
  if (!isOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // A device with no speakers stays silent.
}
for (const type of ["click", "keydown"]) addEventListener(type, unlock);

/** `name` is a type of event, or `your_turn`. */
export function playSound(name: string) {
  if (audio?.state !== "running" || !isOn() || !Object.hasOwn(TUNES, name)) return;
  const [type, seconds, ...notes] = TUNES[name];
  for (const [place, frequency] of notes.entries()) {
    const start = audio.currentTime + place * seconds;
    const [tone, fade] = [new OscillatorNode(audio, { type, frequency }), new GainNode(audio)];
    fade.gain
      .setValueAtTime(VOLUME, start)
      .exponentialRampToValueAtTime(0.001, start + seconds * 2);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds * 2);
  }
}
