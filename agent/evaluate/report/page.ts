import type { Label } from '../../../shared/verdict.ts';
import { counted, describeReason } from '../../../shared/wording.ts';
import { toScore } from '../../classify/score.ts';
import type { Plan } from '../plan.ts';
import type { Result } from '../runs.ts';
import { tabulate } from '../summary.ts';
import { histogram, isOutOf100, learningChart, type Run, rocChart, styleOf } from './figures.ts';
import { html, type Markup } from './markup.ts';
import { STYLE } from './style.ts';

const WORST = 8;
const REASONS = 4;
const LONGEST_TEXT = 160;
const FATES = { ham: 'left in place', unsure: 'left as unsure', spam: 'moved to Junk' };

const key = (style: string, text: string): Markup => html`<span class="key ${style}">${text}</span>`;
const clip = (text: string): string => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

function table(runs: Run[]): Markup {
  const [, ...rows] = tabulate(runs.map(({ summary }) => summary));
  return html`<div class="scroll"><table>
<tr><td></td>${runs.map(({ summary }, at) => html`<th scope="col">${key(styleOf(at), summary.classifier)}</th>`)}</tr>
${rows.map(([title = '', ...cells]) => html`<tr><th scope="row">${title}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}
</table></div>`;
}

function mistake({ trial, label, score, verdict, reasons = [] }: Result, outOf100: boolean): Markup {
  const other = label === 'ham' ? 'spam' : 'ham';
  const misleading = reasons.filter(({ weight }) => weight > 0 === (label === 'ham')).slice(0, REASONS);
  const why = trial.unreadable ?? misleading.map((reason) => clip(describeReason(reason))).join(', ');
  return html`<li><b dir="auto">${clip(trial.lesson.document.subject) || '(no subject)'}</b>
<p>Score ${outOf100 ? `${Math.floor(toScore(score))} of 100` : score.toFixed(2)}, ${FATES[verdict]} · ${trial.source}</p>
${why ? html`<p>Misled by: ${why}</p>` : []}
${trial.id ? html`<p>If it is really ${other}: <code>junco learn ${other} --identity ${trial.id}</code></p>` : []}</li>`;
}

function worst(run: Run, label: Label): Markup {
  const towardsWrong = label === 'ham' ? 1 : -1;
  const items = run.results
    .filter((result) => result.label === label && result.verdict !== label)
    .sort((a, b) => towardsWrong * (b.score - a.score))
    .slice(0, WORST)
    .map((result) => mistake(result, isOutOf100(run)));
  return html`<div><h3>${label === 'ham' ? 'Ham that looked most like spam' : 'Spam that looked most like ham'}</h3>
${items.length > 0 ? html`<ol>${items}</ol>` : html`<p>No mistakes.</p>`}</div>`;
}

function curves({ method }: Plan, runs: Run[]): Markup {
  const legend = html`<p>${runs.map(({ summary }, at) => key(styleOf(at), summary.classifier))}</p>`;
  const learning = html`<section><h2>Learning curves</h2>
<p>The area above the ROC curve, over all messages up to each point. Lower is better.</p>
${learningChart(runs)}${legend}</section>`;
  return html`<div class="grid"><section><h2>ROC curves</h2>
<p>The two errors at every threshold, with a dot for the classifier's own verdicts. Zero lies on the edge.</p>
${rocChart(runs)}${legend}</section>
${method === 'online' || method === 'batch' ? learning : []}</div>`;
}

/** One page that loads nothing and runs nothing. */
export function renderReport(title: string, plan: Plan, runs: Run[], outcome: string[] = []): string {
  const { ham, spam } = runs[0]!.summary;
  return html`<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Junco evaluation: ${title}</title>
${STYLE}
<h1>Junco evaluation</h1>
<p>${title}</p>
${outcome.map((sentence, at) => (at === 0 ? html`<p><strong>${sentence}</strong></p>` : html`<p>${sentence}</p>`))}
<p>${counted(ham.count, 'ham', 'ham')} and ${counted(spam.count, 'spam', 'spam')} scored. ${plan.description}</p>
${table(runs)}
${curves(plan, runs)}
<h2>Scores</h2>
<p>${key('ham', 'ham')}${key('spam', 'spam')} The outer bars also hold the scores beyond them.</p>
<div class="grid">${runs.map((run) => html`<div><h3>${run.summary.classifier}</h3>${histogram(run)}</div>`)}</div>
<h2>Worst mistakes</h2>
${runs.map(
  (run, at) => html`<details ${at === 0 ? 'open' : ''}><summary>${run.summary.classifier}</summary>
<div class="grid">${worst(run, 'ham')}${worst(run, 'spam')}</div></details>`,
)}
</html>
`.markup;
}
