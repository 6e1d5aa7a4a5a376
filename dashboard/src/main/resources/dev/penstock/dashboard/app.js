// Asks the server once a second, and shows the list of jobs and the chosen one.

import { html, show } from './dom.js';
import { rate } from './format.js';
import { badge, jobView } from './job.js';

const [nav, main, notice, login] = ['nav', 'main', '#notice', '#login'].map(name => document.querySelector(name));
const fragment = name => new URLSearchParams(location.hash.slice(1)).get(name);

let job = null;
let pending = false;
let refusal = null;
let latestLook = 0;

/** The token leaves the address bar, and so the history. A cookie would also go to every other port of this machine. */
function takeToken() {
  if (fragment('token')) {
    sessionStorage.token = fragment('token');
    history.replaceState(null, '', location.pathname);
  }
}

async function ask(path, method = 'GET') {
  const headers = { Authorization: `Bearer ${encodeURIComponent(sessionStorage.token)}`, 'X-Penstock-Page': '1' };
  const response = await fetch(`api/${path}`, { method, headers });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response.json();
}

function say(message) {
  notice.hidden = !message;
  notice.textContent = message ?? '';
}

function entry({ id, name, status, readPerSecond, progress }) {
  const speed = progress == null ? rate(readPerSecond) : `${Math.floor(progress * 100)}%`;
  return html('a', { href: `#job=${id}`, title: name, 'aria-current': id === job.summary.id && 'page' },
    html('bdi', {}, name), html('small', {}, badge(status), status === 'RUNNING' && speed));
}

/** The job that the address names; else the one on show until it is over and another runs; else the newest. */
function choose(jobs) {
  const running = jobs.filter(each => each.status === 'RUNNING');
  return jobs.find(each => each.id === fragment('job'))
    ?? running.find(each => each.id === job?.summary.id)
    ?? running.at(-1)
    ?? jobs.at(-1);
}

async function look() {
  const number = ++latestLook;
  try {
    const jobs = await ask('jobs');
    const chosen = jobs.length > 0 ? await ask(`jobs/${choose(jobs).id}`) : null;
    if (number !== latestLook) return;
    job = chosen;
    login.hidden = true;
    document.body.classList.remove('stale');
    document.title = job ? `${job.summary.name} · ${job.summary.status.toLowerCase()} · Penstock` : 'Penstock';
    say(refusal);
    show(nav, jobs.toReversed().map(entry));
    show(main, job ? jobView(job, pending) : html('p', { class: 'card' }, 'No job has been submitted yet.'));
  } catch (error) {
    login.hidden = error.status !== 401;
    document.body.classList.add('stale');
    if (error.status === 401) say(sessionStorage.token && 'The token is not that of this dashboard.');
    else say(error.status ? error.message : 'The process has ended or cannot be reached. These are its last figures.');
  }
}

async function act(action) {
  const { id, name, checkpointed } = job.summary;
  const loss = checkpointed ? 'Its last checkpoint stays.' : 'It takes no checkpoints, so its work is lost.';
  if (action === 'cancel' && !confirm(`Cancel "${name}"? ${loss}`)) return;
  history.replaceState(null, '', `#job=${id}`);
  pending = true;
  show(main, jobView(job, pending));
  refusal = await ask(`jobs/${id}/${action}`, 'POST').then(() => null, error => `Cannot ${action} the job: ${error.message}`);
  pending = false;
  await look();
}

async function keepLooking() {
  await look();
  setTimeout(keepLooking, 1000);
}

main.addEventListener('click', event => event.target.dataset.action && act(event.target.dataset.action));
login.addEventListener('submit', event => {
  event.preventDefault();
  sessionStorage.token = login.elements.token.value.split('token=').at(-1).trim();
  look();
});
addEventListener('hashchange', () => {
  refusal = null;
  takeToken();
  look();
});
takeToken();
keepLooking();
