import type { Score } from '../lib/experiment.ts';
import { type Extension, type Header, load, type MailWindow, type Pane, type Row } from './gecko.ts';
import { attempt, type Lifetime } from './lifetime.ts';
import { scoreOf } from './score-cache.ts';
import { COLUMN, headerAt } from './wanted-scores.ts';

const CELL = `.${COLUMN.toLowerCase()}-column`;
const LAST_ORDINAL = 99;
const LABELS = { unsure: 'listUnsure', spam: 'listSpam' };

// The verdicts differ in fill and outline too, for people who cannot tell the colours apart.
const CSS = `
#${COLUMN} { width: var(--${COLUMN}-width, 6.5em); }
.junco-pill { display: inline-block; flex: none; box-sizing: border-box; min-width: 2.3em; padding-inline: 0.4em;
  border: 1px solid transparent; border-radius: 1em; font-size: 0.85em; font-weight: 600; line-height: 1.25;
  font-variant-numeric: tabular-nums; text-align: center; }
.thread-card-icon-info > .junco-pill { align-self: center; margin-inline: 3px; }
.junco-pill[data-verdict="unsure"] { color: light-dark(#92400e, #fcd34d); background: light-dark(#fef3c7, #45300c);
  border-color: currentColor; }
.junco-pill[data-verdict="spam"] { color: white; background: light-dark(#dc2626, #c62828); }`;

const panes = new Set<Pane>();
const rowsOf = ({ document }: Pane): Row[] => [
  ...document.querySelectorAll<Row>('tr[is="thread-card"], tr[is="thread-row"]'),
];

function scoreIn({ gDBView }: Pane, row: Row): Score | null {
  const header = gDBView && headerAt(gDBView, row.index);
  return header ? scoreOf(header) : null;
}

const painted = new WeakMap<Row, Score | null>();

/** Good mail gets no pill, so that the rest stands out. */
function paint(row: Row, result: Score | null, extension: Extension): void {
  painted.set(row, result);
  row.querySelector('.junco-pill')?.remove();
  row.removeAttribute('aria-description');
  const cell = row.querySelector<HTMLElement>(CELL);
  cell?.replaceChildren();
  if (!result || result.verdict === 'ham' || cell?.hidden) return;
  const pill = row.ownerDocument.createElement('span');
  pill.className = 'junco-pill';
  pill.dataset.verdict = result.verdict;
  pill.textContent = String(Math.round(result.score));
  pill.title = extension.localeData.localizeMessage(LABELS[result.verdict], [pill.textContent]);
  // Thunderbird gives the row a label of its own, which hides its contents from screen readers.
  row.setAttribute('aria-description', pill.title);
  if (cell) cell.append(pill);
  else row.querySelector('.thread-card-icon-info > .button-star')?.before(pill);
}

function decorate(pane: Pane, lifetime: Lifetime, extension: Extension, onDrawn: () => void): void {
  panes.add(pane);
  lifetime.add(() => {
    panes.delete(pane);
    for (const row of rowsOf(pane)) paint(row, null, extension);
  });
  lifetime.style(pane, CSS);
  // Thunderbird hides any column that a folder's saved layout does not mention.
  lifetime.replace(
    pane.threadPane,
    'applyPersistedColumnsState',
    (apply) => (states) =>
      apply.call(pane.threadPane, { [COLUMN]: { visible: true, ordinal: LAST_ORDINAL }, ...states }),
  );
  for (const name of ['thread-card', 'thread-row']) {
    void pane.customElements.whenDefined(name).then(({ prototype }) => {
      if (!panes.has(pane)) return;
      lifetime.replace(
        prototype as Row,
        'fillRow' in prototype ? 'fillRow' : '_fillRow',
        (fill) =>
          function (this: Row): void {
            fill.call(this);
            attempt(() => paint(this, scoreIn(pane, this), extension));
            onDrawn();
          },
      );
    });
  }
  if (!pane.gDBView) return;
  pane.threadPane.restoreColumns();
  pane.threadTree?.reset();
}

/** 32 bits: the score, with none lowest, then the order of arrival, because Thunderbird is slow to settle ties. */
function sortKey(header: Header): number {
  const rank = Math.round(((scoreOf(header)?.score ?? -1) + 1) * 640);
  return rank * 0x10000 + (header.messageKey % 0x10000);
}

function addColumn(extension: Extension, lifetime: Lifetime): void {
  const columns = load('ThreadPaneColumns');
  columns.addCustomColumn(COLUMN, {
    name: extension.localeData.localizeMessage('listColumn'),
    sortable: true,
    textCallback: (header: Header) => scoreOf(header)?.score.toFixed(0) ?? '',
    sortCallback: sortKey,
  });
  lifetime.add(() => columns.removeCustomColumn(COLUMN));
}

const windows = new Set<MailWindow>();

export function displayedPanes(): Pane[] {
  const current = [...windows].map(({ gTabmail }) => gTabmail?.currentTabInfo?.chromeBrowser?.contentWindow);
  return [...panes].filter((pane) => current.includes(pane));
}

export function redrawScores(): void {
  for (const pane of displayedPanes()) {
    const changed = rowsOf(pane).filter((row) => painted.get(row) !== scoreIn(pane, row));
    for (const { index } of changed) pane.threadTree?.invalidateRow(index);
  }
}

/** Shows scores in the table and on the cards, and calls `onDrawn` whenever other rows may have come into view. */
export function showScores(extension: Extension, lifetime: Lifetime, onDrawn: () => void): void {
  lifetime.everyWindow(`${extension.id}-list`, (window, inner) => {
    function decorateNew(): void {
      for (const { chromeBrowser } of window.gTabmail?.tabInfo ?? []) {
        const pane = chromeBrowser?.contentWindow;
        if (!pane?.threadTree || panes.has(pane)) continue;
        const ofPane = inner.within(pane);
        decorate(pane, ofPane, extension, onDrawn);
        ofPane.listen(pane.threadTree, 'scroll', onDrawn);
      }
      onDrawn();
    }
    windows.add(window);
    inner.add(() => windows.delete(window));
    inner.listen(window, 'folderURIChanged', decorateNew);
    inner.listen(window, 'TabSelect', () => {
      redrawScores();
      onDrawn();
    });
    decorateNew();
  });
  addColumn(extension, lifetime);
}
