// The view of one job. Its tiles answer: is it moving, what is slow, why has a window not fired, and is its state safe.

import { html, svg } from './dom.js';
import { bytes, count, duration, eventTime, isDate, percent, plural, rate, timeOfDay } from './format.js';
import { graph } from './graph.js';

const POINTS = 120;

const total = (job, metric) => job.stages.reduce((sum, stage) => sum + (stage.counts[metric] ?? 0), 0);
const name = text => html('bdi', {}, text);
const card = (title, note, ...content) =>
  html('section', { class: 'card' }, html('h2', {}, title, html('small', {}, note)), html('div', { class: 'scroll' }, content));
const tile = (id, title, tone, value, ...notes) =>
  html('section', { id, class: `card tile ${tone}` }, html('h2', {}, title), html('strong', {}, value), notes);
const note = (...text) => html('p', {}, text);

export const badge = status => html('span', { class: `badge ${status.toLowerCase()}` }, status.toLowerCase());

/** A table without the columns that are empty in every row. */
function table(rows, columns, classOf = () => null) {
  const shown = Object.entries(columns).filter(([, cell]) => rows.some(row => cell(row) != null));
  return html('table', {},
    html('thead', {}, html('tr', {}, shown.map(([title]) => html('th', {}, title)))),
    html('tbody', {}, rows.map(row =>
      html('tr', { class: classOf(row) }, shown.map(([, cell]) => html('td', {}, cell(row)))))));
}

function header({ id, name: title, status, checkpointed, bounded, restarts }, pending) {
  const button = (action, label, usable, hint) =>
    html('button', { 'data-action': action, disabled: !usable || pending, title: hint }, label);
  const facts = [bounded ? 'bounded' : 'endless', title !== id && `id ${id}`, restarts > 0 && plural(restarts, 'restart')];
  return html('header', {},
    html('div', {}, html('h1', {}, name(title), badge(status)), note(facts.filter(Boolean).join(' · '))),
    !['COMPLETED', 'FAILED', 'CANCELLED'].includes(status) && html('div', { class: 'actions' },
      status === 'SUSPENDED'
        ? button('resume', 'Resume', true)
        : button('suspend', 'Suspend', checkpointed, checkpointed ? 'Stop at a checkpoint' : 'The job takes no checkpoints'),
      button('cancel', 'Cancel', true)));
}

function failure({ failure: fault, summary }) {
  const failed = summary.status === 'FAILED';
  return html('section', { id: 'failure', class: failed ? 'card bad' : 'card warn' },
    html('h2', {}, failed ? 'Why it failed' : 'Why it last restarted'),
    html('pre', {}, fault.message),
    fault.stackTrace && html('details', {}, html('summary', {}, 'Stack trace'), html('pre', {}, fault.stackTrace)));
}

function progress({ summary, counters }) {
  const words = [
    `${Math.floor(summary.progress * 100)}%`,
    counters.subtasks > 0 && `${count(counters['subtasks.done'] ?? 0)} of ${plural(counters.subtasks, 'sub-task')}`,
    summary.secondsLeft != null && `${duration(summary.secondsLeft * 1000)} left`,
    summary.progress === 1 && summary.status === 'RUNNING' && 'all input is read, and results are on their way',
  ];
  return html('section', { id: 'progress' },
    html('progress', { value: summary.progress, 'aria-label': 'Progress' }), words.filter(Boolean).join(' · '));
}

function sparkline(values) {
  const top = Math.max(1, ...values);
  const step = POINTS / Math.max(1, values.length - 1);
  const line = values.map((value, index) => `${index * step},${29 - (27 * value) / top}`).join(' ');
  return svg('svg', { class: 'spark', viewBox: `0 0 ${POINTS} 30`, preserveAspectRatio: 'none' },
    svg('title', {}, `The last ${values.length} seconds; at most ${rate(top)}`),
    values.length > 1 && [svg('polygon', { points: `0,30 ${line} ${POINTS},30` }), svg('polyline', { points: line })]);
}

function movement({ summary, history }) {
  const running = summary.status === 'RUNNING';
  return tile('movement', running ? 'Reading' : 'Read', '', running ? rate(summary.readPerSecond) : plural(summary.itemsRead, 'item'),
    note(running && `${count(summary.itemsRead)} read · `, `${count(summary.itemsWritten)} written`),
    sparkline(history.map(point => point.readPerSecond)));
}

function bottleneck(job) {
  const slow = job.stages.find(stage => stage.name === job.slowStage);
  if (slow) {
    const held = job.stages.find(stage => stage.name === stage.chain && stage.backpressure >= 0.25);
    return tile('bottleneck', 'Slow stage', 'warn', name(slow.name),
      note(`Busy ${percent(slow.busy)} of the time, in ${plural(slow.tasks, 'task')}.`),
      held && note(name(held.name), ` waits ${percent(held.backpressure)} of the time.`));
  }
  if (job.summary.status === 'RUNNING') {
    return tile('bottleneck', 'Slow stage', '', job.history.length ? 'None' : '…', note(job.history.length > 0 && 'No stage holds the job back.'));
  }
  const busy = stage => stage.counts.BUSY_MILLIS ?? 0;
  const most = job.stages.reduce((a, b) => (busy(b) > busy(a) ? b : a));
  return tile('bottleneck', 'Most work', '', name(most.name),
    note(`${duration(busy(most))} of ${duration(total(job, 'BUSY_MILLIS'))} in all.`));
}

function time(job) {
  const split = job.slowestSplit;
  const late = total(job, 'LATE_EVENTS');
  const lateNote = late > 0 && html('p', { class: 'alarm' }, `${plural(late, 'event')} came too late.`);
  const marks = job.stages.map(stage => stage.watermarkMillis).filter(mark => mark != null);
  const show = (tone, value, ...notes) => tile('time', 'Watermark', tone, value, notes, lateNote);
  if (!split && !marks.length) {
    return show('', 'None', note(job.summary.status === 'RUNNING' ? 'No split has event time.' : 'The job is not running.'));
  }
  const splitName = split && ['split ', name(split.split), ' of ', name(split.stage)];
  if (split && split.watermarkMillis == null) {
    return show('warn', 'Not started', note('No window fires until ', splitName, ' has an event or falls idle.'));
  }
  const mark = split ? split.watermarkMillis : Math.min(...marks);
  const lag = Date.now() - mark;
  return show('', isDate(mark) ? `${duration(Math.abs(lag))} ${lag < 0 ? 'ahead' : 'behind'}` : eventTime(mark),
    isDate(mark) && note(eventTime(mark)), note(split ? ['Held by ', splitName, '.'] : 'All splits are idle or finished.'));
}

function safety({ summary, checkpoints }) {
  const last = checkpoints.history.findLast(checkpoint => !checkpoint.error);
  const failing = checkpoints.history.at(-1)?.error;
  const state = Object.values(checkpoints.stateBytes).reduce((a, b) => a + b, 0);
  const age = last && `${duration(Math.max(1, Math.round((Date.now() - last.timeMillis) / 1000)) * 1000)} ago`;
  return tile('safety', 'Last checkpoint', failing ? 'bad' : '', age ?? (summary.checkpointed ? 'None yet' : 'Off'),
    note(last ? `Holds ${bytes(state)}; took ${duration(last.durationMillis)}.` : summary.status === 'RUNNING' && 'A crash would lose the work so far.'),
    failing && html('p', { class: 'alarm' }, failing));
}

function stages(job) {
  const live = cell => stage => (job.summary.status === 'RUNNING' ? cell(stage) : null);
  const maybe = (value, format) => (value == null ? null : format(value));
  const ofChain = cell => stage => (stage.name === stage.chain ? cell(stage) : null);
  return table(job.stages, {
    Stage: stage => [name(stage.name), stage.kind !== stage.name && html('small', {}, stage.kind)],
    Items: stage => maybe(stage.items, count),
    Rate: live(stage => maybe(stage.itemsPerSecond, rate)),
    Busy: live(stage => percent(stage.busy)),
    Backpressure: live(ofChain(stage => percent(stage.backpressure))),
    Work: stage => maybe(stage.counts.BUSY_MILLIS, duration),
    Watermark: ofChain(stage => maybe(stage.watermarkMillis, eventTime)),
    Late: stage => maybe(stage.counts.LATE_EVENTS, count),
    Failures: stage => maybe(stage.counts.FAILURES, count),
    Skipped: stage => maybe(stage.counts.ITEMS_SKIPPED, count),
    State: stage => maybe(stage.stateBytes, bytes),
  }, stage => stage.name === job.slowStage && 'slow');
}

function checkpointHistory({ completed, failed, history }) {
  return card('Checkpoints', `${count(completed)} completed, ${count(failed)} failed`,
    table(history.toReversed(), {
      Ended: checkpoint => timeOfDay(checkpoint.timeMillis),
      Took: checkpoint => duration(checkpoint.durationMillis),
      Wrote: checkpoint => (checkpoint.error ? null : bytes(checkpoint.bytes)),
      Error: checkpoint => checkpoint.error,
    }, checkpoint => checkpoint.error && 'alarm'));
}

export function jobView(job, pending) {
  const counters = Object.entries(job.counters).filter(([key]) => key !== 'subtasks' && key !== 'subtasks.done');
  const bars = job.summary.status === 'RUNNING' ? 'how busy each is' : 'the share of the work that each did';
  const share = stage => (stage.counts.BUSY_MILLIS ?? 0) / Math.max(1, total(job, 'BUSY_MILLIS'));
  const drawn = job.summary.status === 'RUNNING' ? job.stages : job.stages.map(stage => ({ ...stage, busy: share(stage) }));
  return [
    header(job.summary, pending),
    html('div', {}, job.summary.progress != null && progress(job), job.failure && failure(job)),
    job.stages.length > 0 && [
      html('div', { class: 'tiles' }, movement(job), bottleneck(job), time(job), safety(job)),
      card('Graph', `The stages in a box are fused. Bars show ${bars}.`, graph({ ...job, stages: drawn })),
      card('Stages', 'Items are counted where they enter a box or a sink.', stages(job)),
      html('div', { class: 'pair' },
        job.subTasks.length > 0 && card('Running sub-tasks', null, table(job.subTasks, { Title: name })),
        job.checkpoints.history.length > 0 && checkpointHistory(job.checkpoints),
        counters.length > 0 && card('Counters', null,
          table(counters, { Name: ([key]) => name(key), Count: ([, value]) => count(value) }))),
    ],
  ];
}
