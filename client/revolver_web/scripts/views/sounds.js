/** Every sound is made on the spot, from noise and a falling tone. */

/**
 * @typedef {object} Voice
 * @property {"noise" | OscillatorType} source
 * @property {[number, number]} hertz At its start and its end. For noise, the highest that is let through.
 * @property {number} seconds
 * @property {number} volume
 */

/** @satisfies {{[name: string]: Voice[]}} */
const SOUNDS = {
  shot: [
    { source: "noise", hertz: [7000, 300], seconds: 0.45, volume: 0.7 },
    { source: "triangle", hertz: [180, 40], seconds: 0.2, volume: 0.6 },
  ],
  blast: [
    { source: "noise", hertz: [1200, 60], seconds: 1.3, volume: 0.9 },
    { source: "sine", hertz: [90, 28], seconds: 0.9, volume: 0.8 },
  ],
  water: [{ source: "noise", hertz: [500, 3000], seconds: 1.4, volume: 0.35 }],
  fall: [{ source: "triangle", hertz: [520, 70], seconds: 0.7, volume: 0.3 }],
  call: [
    { source: "sine", hertz: [587, 587], seconds: 0.6, volume: 0.08 },
    { source: "sine", hertz: [880, 880], seconds: 0.9, volume: 0.04 },
  ],
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | undefined} */
let audio;

/** A browser lets a page make sounds only from a press on, and may silence it again while it sleeps. */
export function allowSounds() {
  audio ??= new AudioContext();
  if (audio.state !== "running") void audio.resume();
}

/** @param {Sound} sound */
export function play(sound) {
  if (audio?.state === "running") for (const voice of SOUNDS[sound]) sing(audio, voice);
}

/**
 * @param {AudioContext} audio
 * @param {Voice} voice
 */
function sing(audio, { source, hertz: [from, to], seconds, volume }) {
  const start = audio.currentTime;
  const end = start + seconds;
  const node = source === "noise" ? noise(audio, seconds) : new OscillatorNode(audio, { type: source });
  const filter = new BiquadFilterNode(audio, { frequency: 4000 });
  const gain = new GainNode(audio);
  const pitch = node instanceof OscillatorNode ? node.frequency : filter.frequency;
  pitch.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  gain.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
  node.connect(filter).connect(gain).connect(audio.destination);
  node.start();
  node.stop(end);
}

/**
 * @param {AudioContext} audio
 * @param {number} seconds
 */
function noise(audio, seconds) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.copyToChannel(
    new Float32Array(buffer.length).map(() => 2 * Math.random() - 1),
    0,
  );
  return new AudioBufferSourceNode(audio, { buffer });
}
