// Draws a job's graph: a box for each chain of fused stages, in columns from the sources to the sinks.

import { svg } from './dom.js';
import { percent, plural, rate } from './format.js';

const WIDTH = 248, GAP_X = 84, GAP_Y = 20, HEAD = 30, ROW = 42, PAD = 12;

const shorten = (text, length) => ([...text].length > length ? `${[...text].slice(0, length - 1).join('')}…` : text);

/** Puts each chain one column after the last that feeds it. */
function layOut(stages) {
  const chains = new Map();
  const places = new Map();
  for (const stage of stages) {
    if (!chains.has(stage.chain)) chains.set(stage.chain, { stages: [], column: 0 });
    const chain = chains.get(stage.chain);
    for (const feeder of stage.inputs.map(input => places.get(input.from).chain)) {
      if (feeder !== chain) chain.column = Math.max(chain.column, feeder.column + 1);
    }
    places.set(stage.name, { chain, top: HEAD + ROW * chain.stages.length });
    chain.stages.push(stage);
  }
  const heights = [];
  for (const chain of chains.values()) {
    chain.height = HEAD + ROW * chain.stages.length + 4;
    chain.x = 1 + chain.column * (WIDTH + GAP_X);
    chain.y = heights[chain.column] ?? 1;
    heights[chain.column] = chain.y + chain.height + GAP_Y;
  }
  const height = Math.max(...heights.filter(Boolean));
  for (const chain of chains.values()) chain.y += (height - heights[chain.column]) / 2;
  return { chains: [...chains.values()], places, width: heights.length * (WIDTH + GAP_X) - GAP_X + 2, height: height - GAP_Y + 1 };
}

function edge(from, to, label) {
  const [x1, y1] = [from.chain.x + WIDTH, from.chain.y + from.top + ROW / 2];
  const [x2, y2] = [to.chain.x - 7, to.chain.y + to.top + ROW / 2];
  const bend = GAP_X / 2;
  return svg('g', { class: from.chain.stages[0].backpressure >= 0.25 ? 'edge held' : 'edge' },
    svg('path', { d: `M${x1} ${y1} H${x2 + 7 - GAP_X} C${x2 - bend} ${y1} ${x2 - bend} ${y2} ${x2} ${y2}` }),
    svg('polygon', { points: `${x2 - 1},${y2 - 4} ${x2 + 7},${y2} ${x2 - 1},${y2 + 4}` }),
    svg('text', { x: x2 - bend + 6, y: (y1 + y2) / 2 - 6, 'text-anchor': 'middle' }, shorten(label, 13)));
}

function row(stage, place, before, job) {
  const slow = stage.name === job.slowStage;
  const branch = before && stage.inputs[0].from !== before.name;
  const speed = stage.itemsPerSecond != null && job.summary.status === 'RUNNING' ? rate(stage.itemsPerSecond) : '';
  const bar = WIDTH - 2 * PAD - 38;
  return svg('g', { class: slow ? 'stage slow' : 'stage', transform: `translate(0 ${place.top})`, 'data-stage': stage.name },
    svg('title', {}, `${stage.name} (${stage.kind})`, stage.inputs.map(input => `\nfrom ${input.from} ${input.label}`)),
    svg('rect', { class: 'back', x: 4, width: WIDTH - 8, height: ROW, rx: 5 }),
    svg('text', { class: 'name', x: PAD, y: 18 }, shorten((branch ? '↳ ' : '') + stage.name, speed ? 20 : 27)),
    svg('text', { x: WIDTH - PAD, y: 18, 'text-anchor': 'end' }, speed),
    svg('rect', { class: 'track', x: PAD, y: 27, width: bar, height: 5, rx: 2.5 }),
    svg('rect', { class: 'busy', x: PAD, y: 27, width: bar * stage.busy, height: 5, rx: 2.5 }),
    svg('text', { class: 'share', x: WIDTH - PAD, y: 34, 'text-anchor': 'end' }, percent(stage.busy)));
}

function box(chain, places, job) {
  const { tasks, backpressure } = chain.stages[0];
  return svg('g', { class: 'chain', transform: `translate(${chain.x} ${chain.y})` },
    svg('rect', { class: 'frame', width: WIDTH, height: chain.height, rx: 8 }),
    svg('text', { class: 'share', x: PAD, y: 20 }, plural(tasks, 'task')),
    svg('text', { class: 'waits', x: WIDTH - PAD, y: 20, 'text-anchor': 'end' },
      backpressure >= 0.05 && `backpressure ${percent(backpressure)}`),
    chain.stages.map((stage, index) => row(stage, places.get(stage.name), chain.stages[index - 1], job)));
}

export function graph(job) {
  const { chains, places, width, height } = layOut(job.stages);
  const edges = job.stages.flatMap(stage => stage.inputs
    .filter(input => places.get(input.from).chain !== places.get(stage.name).chain)
    .map(input => edge(places.get(input.from), places.get(stage.name), input.label)));
  return svg('svg', { class: 'graph', width, height, role: 'img', 'aria-label': "The job's stages, which the table below lists" },
    edges, chains.map(chain => box(chain, places, job)));
}
