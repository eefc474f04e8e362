// Plays the voice's clips in turn, all through one <audio> element. iOS lets an element play only after a tap has
// started it, and mutes Web Audio, but not an element, when the ringer is off. Between clips the element loops
// silence, because a locked phone puts a page that plays nothing to sleep.

const MOST_CLIPS_WAITING = 4;
const CATCH_UP_SPEED = 1.25;
const SILENCE_S = 6, SILENCE_RATE = 8000;

function silence() {
  const bytes = 2 * SILENCE_RATE * SILENCE_S, words = (...numbers) => new Uint32Array(numbers);
  const format = words(16, 0x10001, SILENCE_RATE, 2 * SILENCE_RATE, 0x100002); // PCM, mono, 16 bits
  const parts = ["RIFF", words(36 + bytes), "WAVEfmt ", format, "data", words(bytes), new Uint8Array(bytes)];
  return URL.createObjectURL(new Blob(parts, { type: "audio/wav" }));
}

class Voice {
  constructor(player, changed) {
    Object.assign(this, { player, changed, on: false, waiting: [], playing: null, silence: silence() });
    player.onended = () => this.next();
    player.onerror = () => this.playing && this.next();
    // A phone call, or headphones pulled out.
    player.onpause = () => this.on && player.paused && !player.ended && !player.error && this.turn(false);
  }

  turn(on) {
    this.on = on;
    this.hush();
    this.changed();
  }

  // `isCurrent` says whether its words still stand.
  add(mp3, isCurrent) {
    if (!this.on) return;
    this.waiting.push({ sound: new Blob([mp3], { type: "audio/mpeg" }), isCurrent });
    this.waiting = this.waiting.slice(-MOST_CLIPS_WAITING);
    if (!this.playing) this.next();
  }

  dropStale() {
    this.waiting = this.waiting.filter((clip) => clip.isCurrent());
    if (this.playing && !this.playing.isCurrent()) this.next();
  }

  hush() {
    this.waiting = [];
    this.next();
  }

  next() {
    const { player } = this;
    if (this.playing) URL.revokeObjectURL(player.src);
    this.playing = this.waiting.shift();
    if (!this.on) return player.pause();
    player.loop = !this.playing;
    player.src = this.playing ? URL.createObjectURL(this.playing.sound) : this.silence;
    player.defaultPlaybackRate = player.playbackRate = this.waiting.length ? CATCH_UP_SPEED : 1;
    player.play().catch((error) => error.name === "NotAllowedError" && this.turn(false));
  }
}
