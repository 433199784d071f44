import { type Extension, load, type MailWindow, Services } from './gecko.ts';
import type { Lifetime } from './lifetime.ts';
import { makeRoom } from './make-room.ts';

const SHOWN = 'extensions.junco.panel.shown';
const WIDTH = 'extensions.junco.panel.width';
const [NARROWEST, USUAL, WIDEST] = [240, 300, 640];
const SHARE_OF_WINDOW = 0.2;
const KEY_STEP = 16;
const TABS_WITH_MAIL = ['mail3PaneTab', 'mailMessageTab'];

const CSS = `
.printPreviewStack:has(> #junco-dock) { grid-template-columns: minmax(0, 1fr) auto; }
#junco-dock { display: flex; flex: none; position: relative; grid-area: 1 / 2; max-width: 45vw;
  background: var(--layout-background-1, Canvas); border-inline-start: 1px solid color-mix(in srgb, currentColor 18%, transparent); }
#junco-dock[hidden], #junco-dock > browser[hidden] { display: none; }
#junco-dock > browser { flex: 1; min-width: 0; }
#junco-splitter { position: absolute; z-index: 2; inset-block: 0; inset-inline-start: -1px; width: 5px;
  cursor: ew-resize; outline: none; }
#junco-splitter:is(:hover, :focus-visible) { background: var(--selected-item-color, AccentColor); }`;

const redraws = new Set<() => void>();
const isShown = (): boolean => Services.prefs.getBoolPref(SHOWN, true);
const between = (least: number, most: number, pixels: number): number =>
  Math.round(Math.min(most, Math.max(least, pixels)));

/** Until the person chooses a width, a small window gets a narrower panel. */
function widthIn({ innerWidth }: Window): number {
  return Services.prefs.getIntPref(WIDTH, 0) || between(NARROWEST, USUAL, innerWidth * SHARE_OF_WINDOW);
}

export function togglePanel(): void {
  Services.prefs.setBoolPref(SHOWN, !isShown());
  makeRoom(isShown());
  for (const redraw of redraws) redraw();
}

function resize(pixels: number | 'automatic'): void {
  Services.prefs.setIntPref(WIDTH, pixels === 'automatic' ? 0 : between(NARROWEST, WIDEST, pixels));
  for (const redraw of redraws) redraw();
}

function setAttributes(element: Element, attributes: Record<string, string | number | boolean>): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

function addSplitter(window: Window, dock: HTMLElement, label: string): HTMLElement {
  const splitter = dock.appendChild(dock.ownerDocument.createElement('div'));
  setAttributes(splitter, {
    id: 'junco-splitter',
    role: 'separator',
    tabindex: 0,
    'aria-label': label,
    'aria-orientation': 'vertical',
    'aria-valuemin': NARROWEST,
    'aria-valuemax': WIDEST,
  });
  const isMirrored = (): boolean => dock.matches(':dir(rtl)');
  splitter.addEventListener(
    'pointerdown',
    ({ button, pointerId }) => button === 0 && splitter.setPointerCapture(pointerId),
  );
  splitter.addEventListener('pointermove', ({ pointerId, clientX }) => {
    if (!splitter.hasPointerCapture(pointerId)) return;
    const { left, right } = dock.getBoundingClientRect();
    resize(isMirrored() ? clientX - left : right - clientX);
  });
  splitter.addEventListener('dblclick', () => resize('automatic'));
  splitter.addEventListener('keydown', (event) => {
    const step = isMirrored() ? -KEY_STEP : KEY_STEP;
    const width = widthIn(window);
    const next = { ArrowLeft: width + step, ArrowRight: width - step, Home: NARROWEST, End: WIDEST }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    resize(next);
  });
  return splitter;
}

function addPanel({ document }: MailWindow, dock: HTMLElement, extension: Extension, tab: object): HTMLElement {
  const url = extension.baseURI.resolve(`panel.html?tabId=${extension.tabManager.getWrapper(tab).id}`);
  const browser = document.createXULElement('browser') as HTMLElement & {
    fixupAndLoadURIString(url: string, options: object): void;
  };
  setAttributes(browser, {
    type: 'content',
    ...(extension.remote && { remote: true, remoteType: 'extension' }),
    maychangeremoteness: true,
    disableglobalhistory: true,
    messagemanagergroup: 'webext-browsers',
    'webextension-view-type': 'sidebar',
    initialBrowsingContextGroupId: extension.policy.browsingContextGroupId,
    tooltip: 'aHTMLTooltip',
  });
  const introduce = (): void => load('ExtensionParent').apiManager.emit('extension-browser-inserted', browser);
  dock.append(browser);
  introduce();
  browser.addEventListener('DidChangeBrowserRemoteness', introduce);
  browser.fixupAndLoadURIString(url, { triggeringPrincipal: extension.principal });
  return browser;
}

/** The dock stands beside the tabs' contents, so no layout of theirs can put it over a message. */
function addDock(window: MailWindow, lifetime: Lifetime, extension: Extension): void {
  const { document } = window;
  const tabmail = document.getElementById('tabmail');
  const dock = document.createElement('aside');
  setAttributes(dock, { id: 'junco-dock', 'aria-label': 'Junco' });
  const splitter = addSplitter(window, dock, extension.localeData.localizeMessage('dockSplitter'));
  const panels = new Map<object, HTMLElement>();

  function currentTab(): object | null {
    if (!tabmail) return window;
    const tab = window.gTabmail?.currentTabInfo;
    return tab && TABS_WITH_MAIL.includes(tab.mode.name) ? tab : null;
  }

  function drop(tab: object): void {
    panels.get(tab)?.remove();
    panels.delete(tab);
  }

  function redraw(): void {
    if (!isShown()) {
      if (dock.contains(document.activeElement))
        window.gTabmail?.currentTabInfo?.chromeBrowser?.contentWindow?.threadTree
          ?.querySelector('tbody[tabindex]' as 'tbody')
          ?.focus();
      for (const tab of panels.keys()) drop(tab);
    }
    const tab = isShown() ? currentTab() : null;
    dock.hidden = !tab;
    dock.style.width = `${widthIn(window)}px`;
    splitter.ariaValueNow = String(widthIn(window));
    if (tab && !panels.has(tab)) panels.set(tab, addPanel(window, dock, extension, tab));
    for (const [owner, panel] of panels) panel.hidden = owner !== tab;
  }

  lifetime.style(window, CSS);
  (tabmail ?? document.getElementById('messageBrowser'))?.after(dock);
  redraws.add(redraw);
  lifetime.add(() => {
    redraws.delete(redraw);
    dock.remove();
  });
  // A window's first tab is opened after its load event, and without being selected.
  for (const type of ['TabSelect', 'TabOpen', 'folderURIChanged', 'resize']) lifetime.listen(window, type, redraw);
  lifetime.listen(window, 'TabClose', (event) => drop((event as CustomEvent<{ tabInfo: object }>).detail.tabInfo));
  redraw();
}

export function dockPanels(extension: Extension, lifetime: Lifetime): void {
  lifetime.everyWindow(`${extension.id}-dock`, (window, inner) => addDock(window, inner, extension));
  makeRoom(isShown());
  lifetime.add(() => makeRoom(false));
}
