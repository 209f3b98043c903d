// Random numbers for the simulators.

/** A stream of random numbers (SFC32). It always starts alike, so a shared link shows the same odds. */
class RandomStream {
  #state = Int32Array.of(0x9e3779b9, 0x243f6a88, 0xb7e15162, 1);

  /** From 0, up to but not including 1. */
  uniform() {
    const state = this.#state;
    const bits = (state[0] + state[1] + state[3]++) | 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + bits;
    return ((bits >>> 2) + 0.5) / 0x40000000;
  }

  /** A standard normal value, by Marsaglia's polar method. */
  normal() {
    for (;;) {
      const x = 2 * this.uniform() - 1;
      const y = 2 * this.uniform() - 1;
      const square = x * x + y * y;
      if (square < 1) return x * Math.sqrt((-2 * Math.log(square)) / square);
    }
  }

  logistic() {
    const share = this.uniform();
    return Math.log(share / (1 - share));
  }
}
