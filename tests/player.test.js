// Tests the player in a fake environment, where runs only count steps and time passes only when a test says so.

import { describe, expect, test } from "vitest";
import { withAbortableCalls } from "../www/engine/host/abortable.ts";
import { Player } from "../www/engine/playback/player.ts";

const STEPS_PER_SLICE = 100;
const FRAME_MS = 100;
/** With `speed=100`, each frame advances ten steps. `first` is the step at which a run opens. */
const USUAL = { end: "1000", first: "0", speed: "100", autoplay: "no", at: "0", rate: "1", seed: "1" };
const LIVE_KEYS = ["at", "speed", "rate"];

/** Lets all pending work finish, except work that waits for something else. */
const idle = () => new Promise(setImmediate);

class FakeRun {
  scene = { moves: false, has_rows: true };
  /** Every target step that the run was asked to advance toward. */
  targets = [];
  stepsPerSlice = STEPS_PER_SLICE;

  constructor(runSet, stepName, end) {
    this.runSet = runSet;
    this.description = { step_name: stepName };
    this.end = end;
    this.moveTo(Number(runSet.values.first));
  }

  moveTo(step) {
    const values = Object.entries(this.runSet.values);
    this.frame = { step, end: this.end, finished: step >= this.end, restarted_at: 0, values };
  }

  async advance(target) {
    this.targets.push(target);
    await this.runSet.world.answer();
    const goal = Math.min(target, this.end);
    this.moveTo(Math.min(goal, this.frame.step + this.stepsPerSlice));
    return this.frame.step === goal;
  }

  invalidate() {}
}

class FakeRunSet {
  changes = [];

  constructor(world, preset, signal) {
    this.world = world;
    this.signal = signal;
    this.values = { ...USUAL, ...Object.fromEntries(new URLSearchParams(preset)) };
    this.runs = [new FakeRun(this, "sample", Number(this.values.end))];
    if (this.values.epochs) this.runs.push(new FakeRun(this, "epoch", Number(this.values.epochs)));
  }

  get description() {
    return { values: Object.entries(this.values), parameters: [{ key: "rate", live: true }] };
  }

  async change(changes) {
    await this.world.answer();
    const [[key, value]] = new URLSearchParams(changes);
    if (value === "bad") throw new Error(`${key} cannot be bad.`);
    if (!LIVE_KEYS.includes(key)) return String(new URLSearchParams({ ...this.values, at: 0, [key]: value }));
    this.changes.push(changes);
    this.values[key] = value;
    return undefined;
  }

  async drag(unit) {
    await this.world.answer();
    this.changes.push(`drag ${unit}`);
  }

  async presetWith(changes) {
    await this.world.answer();
    return `${changes}`;
  }

  async reread() {
    for (const run of this.runs) run.moveTo(run.frame.step);
  }
}

/** A gate that keeps its callers waiting while it is shut. */
class Gate {
  #promise;
  #settle;

  shut() {
    this.#promise = new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
    });
  }

  pass() {
    return this.#promise;
  }

  async open() {
    this.#settle.resolve();
    await idle();
  }

  async fail(error) {
    this.#settle.reject(error);
    await idle();
  }
}

class FakeWorld {
  groups = [];
  openings = new Gate();
  answers = new Gate();
  released = false;
  #time = 0;
  #frameCallbacks = [];

  async answer() {
    await this.answers.pass();
  }

  async openRunSet({ preset }, { signal }) {
    const runSet = new FakeRunSet(this, preset, signal);
    this.groups.push(runSet);
    await this.openings.pass();
    if (runSet.values.end === "bad") throw new Error("end cannot be bad.");
    return runSet;
  }

  async host() {
    await this.answer();
    return { freshSeed: async () => 7, changed: async (preset, changes) => `${preset}&${changes}` };
  }

  releaseHosts() {
    this.released = true;
  }

  now() {
    return this.#time;
  }

  requestFrame(callback) {
    this.#frameCallbacks.push(callback);
  }

  async yieldToEventLoop() {}

  async passFrames(count) {
    await idle();
    for (let frame = 0; frame < count; frame++) {
      this.#time += FRAME_MS;
      for (const callback of this.#frameCallbacks.splice(0)) callback();
      await idle();
    }
  }
}

async function opened(preset = "") {
  const world = new FakeWorld();
  const player = new Player(world);
  const events = [];
  player.listen((event) => events.push(event));
  await player.open(preset);
  await idle();
  return { world, player, events, runSet: player.runSet, run: player.runs[0] };
}

describe("playing", () => {
  test("a run waits until it is played, and then keeps to its speed", async () => {
    const { world, player, run } = await opened();
    await world.passFrames(2);
    expect(run.frame.step).toBe(0);
    player.play();
    await world.passFrames(3);
    expect(run.frame.step).toBe(30);
  });

  test("a run plays by itself only if its preset and the user both allow it", async () => {
    const { player } = await opened("autoplay=yes");
    expect(player.playing).toBe(true);
    player.mayAutoplay = false;
    await player.open("autoplay=yes");
    expect(player.playing).toBe(false);
  });

  test("a preset with `at` waits at that step", async () => {
    const { player, run } = await opened("autoplay=yes&at=250");
    expect(run.frame.step).toBe(250);
    expect(player.moving).toBe(false);
  });

  test("a pause needs no frame, goes into the preset, and its time does not count", async () => {
    const { world, player, run } = await opened("autoplay=yes");
    await world.passFrames(2);
    await player.pause();
    expect(player.value("at")).toBe("20");
    await world.passFrames(5);
    player.play();
    await world.passFrames(1);
    expect(run.frame.step).toBe(30);
    expect(player.value("at")).toBe("0");
  });

  test("a single step pauses, and is asked for on its own", async () => {
    const { world, player, run } = await opened("autoplay=yes");
    await world.passFrames(2);
    await player.stepOnce();
    expect(run.targets.slice(-2)).toEqual([20, 21]);
    expect(player.moving).toBe(false);
  });

  test("quick single steps still take the last one on its own", async () => {
    const { player, run } = await opened("autoplay=no");
    await Promise.all([player.stepOnce(), player.stepOnce(), player.stepOnce(), player.stepOnce()]);
    expect(run.targets.slice(-2)).toEqual([3, 4]);
  });

  test("a run finishes once, and plays again from its start", async () => {
    const { world, player, run, events } = await opened("autoplay=yes&end=30");
    await world.passFrames(6);
    expect(events.filter((event) => event === "finish")).toHaveLength(1);
    expect(player).toMatchObject({ finished: true, playing: false, step: 30 });
    player.play();
    await world.passFrames(1);
    expect(run.frame.step).toBe(10);
  });

  test("a preset with `at` takes its last step alone", async () => {
    const { run } = await opened("at=50");
    expect(run.targets).toEqual([49, 50]);
  });

  test("a step that is to be explained is taken alone, also when it lies behind or at the end", async () => {
    const { world, player, run } = await opened("at=50");
    player.playTo(20, true);
    await idle();
    expect(run.targets.slice(-2)).toEqual([19, 20]);
    player.playTo(1e15, true);
    await world.passFrames(110);
    expect([run.targets.at(-2), player.step, player.explainsFinalStep]).toEqual([999, 1000, true]);
    await player.seek(Infinity);
    expect(player.explainsFinalStep).toBe(false);
  });

  test("playing again can start with the values that were set on the way", async () => {
    const { world, player } = await opened("at=50");
    player.replaysAsTuned = true;
    await player.change("rate=3");
    await player.seek(Infinity);
    player.play();
    await world.passFrames(1);
    expect([world.groups.length, player.value("rate"), player.playing]).toEqual([2, "3", true]);
  });

  test("a saved map waits at its step, and plays on from there", async () => {
    const { world, player } = await opened("");
    await player.open("autoplay=yes&first=500", { map: new Blob() });
    await world.passFrames(1);
    expect([player.playing, player.step]).toEqual([false, 500]);
    player.play();
    await world.passFrames(1);
    expect(player.runs[0].targets).toEqual([500, 510]);
  });

  test("a run that counts other steps keeps to the same share of its way", async () => {
    const { player } = await opened("epochs=20");
    await player.seek(250);
    expect(player.runs.map(({ frame }) => frame.step)).toEqual([250, 5]);
  });

  test("a fast run waits for a slow one, and a pause leaves both at one step", async () => {
    const { world, player } = await opened("speed=1e9&end=1e6&epochs=1e6");
    const [fast, slow] = player.runs;
    slow.description.step_name = "sample";
    slow.stepsPerSlice = 7;
    let paused;
    player.listen((event) => {
      if (event === "frame" && slow.frame.step > 500 && fast.frame.step > slow.frame.step) paused ??= player.pause();
    });
    player.play();
    await world.passFrames(200);
    expect(paused).toBeDefined();
    await paused;
    expect(fast.frame.step).toBe(slow.frame.step);
    expect(fast.frame.step).toBeLessThan(600);
  });

  test("a sleeping player does not play on, and does not leap when it wakes", async () => {
    const { world, player, run } = await opened("autoplay=yes");
    await world.passFrames(1);
    player.awake = false;
    await world.passFrames(9);
    expect(run.targets).toEqual([0, 10]);
    player.awake = true;
    await world.passFrames(1);
    expect(run.frame.step).toBe(20);
  });
});

describe("seeking", () => {
  test("a seek goes either way and stops at the end, asleep or not", async () => {
    const { player, run } = await opened();
    player.awake = false;
    await player.seek(640.5);
    expect(run.frame.step).toBe(640);
    await player.seek(12);
    expect(run.frame.step).toBe(12);
    await player.seek(Infinity);
    expect(run.frame.step).toBe(1000);
  });

  test("of many seeks, only the latest is worked toward and recorded", async () => {
    const { world, player, runSet, run } = await opened();
    world.answers.shut();
    const seeks = Array.from({ length: 500 }, (_, at) => player.seek(900 - at));
    expect(player.step).toBe(401);
    await world.answers.open();
    await Promise.all(seeks);
    expect(run.targets).toEqual([900, 401, 401, 401, 401]);
    expect(runSet.changes).toEqual(["at=401"]);
  });

  test("a pause during a seek resolves at the step that was chosen, and stays there", async () => {
    const { world, player, run } = await opened("autoplay=yes");
    player.seek(777);
    await player.pause();
    expect(run.frame.step).toBe(777);
    await world.passFrames(3);
    expect(run.frame.step).toBe(777);
    expect(player.value("at")).toBe("777");
  });

  test("play during a seek goes on from the step that was chosen", async () => {
    const { world, player, run } = await opened();
    const sought = player.seek(500);
    player.play();
    await sought;
    await world.passFrames(1);
    expect(run.frame.step).toBe(510);
  });
});

describe("changing and opening", () => {
  test("a live change stays in the run, and another opens a new one that plays on", async () => {
    const { player, runSet } = await opened();
    player.play();
    await player.change("rate=2");
    expect(player.runSet).toBe(runSet);
    await player.newSeed();
    expect(runSet.signal.aborted).toBe(true);
    expect(player.runSet.values).toMatchObject({ rate: "2", seed: "7" });
    expect(player.playing).toBe(true);
  });

  test("changes in quick succession all hold", async () => {
    const { player } = await opened();
    await Promise.all([player.change("end=50"), player.change("seed=3"), player.change("rate=2")]);
    expect(player.runSet.values).toMatchObject({ end: "50", seed: "3", rate: "2" });
  });

  test("during an opening the old run plays on, a change waits for the new one, and a drag is dropped", async () => {
    const { world, player, runSet, run } = await opened("autoplay=yes");
    world.openings.shut();
    const requests = [player.open("end=50"), player.change("rate=2"), player.drag(3, 0, 0)];
    await world.passFrames(2);
    expect(run.frame.step).toBe(20);
    await world.openings.open();
    await Promise.all(requests);
    expect(runSet.changes).toEqual([]);
    expect(player.runSet.changes).toEqual(["rate=2"]);
    expect(player.playing).toBe(false);
  });

  test("a drag sets the run playing", async () => {
    const { player, runSet } = await opened();
    await player.drag(3, 0, 0);
    expect(runSet.changes).toContain("drag 3");
    expect(player.playing).toBe(true);
  });

  test("a refused preset keeps the current run, and can be fixed", async () => {
    const { world, player, runSet, run } = await opened("autoplay=yes");
    expect(await player.open("seed=4&end=bad")).toBe(false);
    expect(player.problem.message).toBe("end cannot be bad.");
    expect(world.groups.map(({ signal }) => signal.aborted)).toEqual([false, true]);
    await world.passFrames(1);
    expect(player.runSet).toBe(runSet);
    expect(run.frame.step).toBe(10);
    await player.applyFix("end=60");
    expect(player.runSet.values).toMatchObject({ seed: "4", end: "60" });
    expect(player.problem).toBeUndefined();
  });

  test("a refused change shows until one is taken", async () => {
    const { player } = await opened();
    await player.change("rate=bad");
    await player.seek(5);
    expect(player.problem.message).toBe("rate cannot be bad.");
    await player.change("rate=2");
    expect(player.problem).toBeUndefined();
  });

  test("a later open cancels an earlier one at once", async () => {
    const { world, player, events } = await opened();
    world.openings.shut();
    const earlier = player.open("end=bad");
    const later = player.open("end=60");
    expect(await earlier).toBe(false);
    await world.openings.open();
    expect(await later).toBe(true);
    expect(world.groups.map(({ signal }) => signal.aborted)).toEqual([true, true, false]);
    expect(events).not.toContain("problem");
  });

  test("an open overrules the changes made before it", async () => {
    const { player } = await opened();
    await Promise.all([player.change("seed=3"), player.change("rate=2"), player.open("end=60")]);
    expect(player.runSet.values).toMatchObject({ end: "60", seed: "1", rate: "1" });
  });

  test("when an opening is canceled, a change that waited goes to the old run", async () => {
    const { world, player, runSet } = await opened();
    world.openings.shut();
    const requests = [player.open("end=50"), player.change("rate=2")];
    player.cancel();
    await Promise.all(requests);
    expect(runSet.changes).toEqual(["rate=2"]);
  });
});

describe("ending", () => {
  const REQUESTS = {
    seek: (player) => player.seek(500),
    pause: (player) => player.pause(),
    stepOnce: (player) => player.stepOnce(),
    reset: (player) => player.reset(),
    change: (player) => player.change("end=50"),
    newSeed: (player) => player.newSeed(),
    applyFix: (player) => player.applyFix("end=50"),
    drag: (player) => player.drag(3, 0, 0),
    open: (player) => player.open("end=50"),
  };

  test.each(Object.keys(REQUESTS))("closing settles a pending %s, and what comes late is ignored", async (name) => {
    const { world, player, events } = await opened("autoplay=yes");
    await player.open("end=bad");
    world.answers.shut();
    world.openings.shut();
    const pending = [REQUESTS[name](player), REQUESTS[name](player)];
    await idle();
    player.close();
    await Promise.all(pending);
    events.length = 0;
    await world.answers.open();
    await world.openings.open();
    await world.passFrames(2);
    expect(events).toEqual([]);
    expect(player).toMatchObject({ runSet: undefined, opening: undefined, moving: false });
    expect(world.groups.every(({ signal }) => signal.aborted)).toBe(true);
    expect(world.released).toBe(true);
  });

  test("closing rejects a pending question, and the player can open again", async () => {
    const { world, player } = await opened();
    world.answers.shut();
    player.seek(500);
    const asked = player.presetWith("at=");
    player.close();
    await expect(asked).rejects.toThrow("closed");
    world.answers = new Gate();
    await player.open("");
    await player.seek(40);
    expect(player.step).toBe(40);
  });

  test("when the worker ends, every promise settles and the run stops with a problem", async () => {
    const { world, player } = await opened("autoplay=yes");
    world.answers.shut();
    const pending = [player.seek(500), player.change("rate=2"), player.pause()];
    await world.answers.fail(new Error("The worker has stopped."));
    await Promise.all(pending);
    expect(player.moving).toBe(false);
    expect(player.problem.message).toBe("The worker has stopped.");
  });

  test("a host's calls reject once it has ended, those under way included", async () => {
    const ending = new AbortController();
    const silent = { double: (value) => 2 * value, never: () => new Promise(() => {}) };
    const host = await withAbortableCalls(silent, ending.signal);
    expect(await host.double(4)).toBe(8);
    const underWay = host.never();
    ending.abort(new Error("Ended."));
    await expect(underWay).rejects.toThrow("Ended.");
    await expect(host.double(4)).rejects.toThrow("Ended.");
  });
});
