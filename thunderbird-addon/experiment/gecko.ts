// Thunderbird's internals have no typings. These are the parts that the Experiment relies on.

export interface Server {
  key: string;
  type: string;
  prettyName: string;
  username: string;
  serverURI: string;
  spamSettings: { level: number; initialize(server: Server): void };
  setIntValue(name: string, value: number): void;
}

export interface Header {
  messageId: string;
  messageKey: number;
  author: string;
  messageSize: number;
  flags: number;
  folder: {
    server: Server;
    setJunkScoreForMessages(headers: Header[], score: number, origin: string, percent: number): void;
  } | null;
  getStringProperty(name: string): string;
}

export interface ListView {
  rowCount: number;
  sortType: number;
  sortOrder: number;
  getMsgHdrAt(index: number): Header;
  getFlagsAt(index: number): number;
}

export interface Row extends HTMLElement {
  index: number;
  fillRow(): void;
  /** Its name in Thunderbird 140. */
  _fillRow(): void;
}

export type ColumnStates = Record<string, { visible: boolean; ordinal: number }>;

/** The about:3pane page in a mail tab. */
export interface Pane extends Window {
  gDBView?: ListView | null;
  gViewWrapper?: { primarySortColumnId: string; refresh(): void } | null;
  threadTree?: HTMLElement & {
    getFirstVisibleIndex(): number;
    getLastVisibleIndex(): number;
    invalidateRow(index: number): void;
    reset(): void;
  };
  threadPane: { applyPersistedColumnsState(states: ColumnStates): void; restoreColumns(): void };
}

export interface Tab {
  mode: { name: string };
  chromeBrowser?: { contentWindow: Pane | null };
}

export interface MailWindow extends Window {
  document: Document & { createXULElement(name: string): HTMLElement };
  /** A message window has none, and is itself what add-ons know as its tab. */
  gTabmail?: { tabInfo: Tab[]; currentTabInfo: Tab | null };
}

export interface Extension {
  id: string;
  principal: unknown;
  remote: boolean;
  baseURI: { resolve(path: string): string };
  policy: { browsingContextGroupId: number; readyPromise: Promise<unknown> | null };
  tabManager: { getWrapper(tab: object): { id: number } };
  messageManager: {
    convert(header: Header): messenger.messages.MessageHeader | null;
    get(id: number): Header | null;
  };
  localeData: { localizeMessage(key: string, substitutions?: string[]): string };
}

export interface Fire {
  async(...values: unknown[]): Promise<unknown>;
}

interface Modules {
  MailServices: {
    accounts: { accounts: { key: string; incomingServer: Server }[] };
    headerParser: { parseEncodedHeader(header: string): { email?: string }[] };
    mfn: {
      msgsJunkStatusChanged: number;
      addListener(listener: object, flags: number): void;
      removeListener(listener: object): void;
    };
  };
  ExtensionParent: { apiManager: { emit(event: string, browser: Element): void } };
  ExtensionSupport: {
    registerWindowListener(id: string, listener: object): void;
    unregisterWindowListener(id: string): void;
  };
  ThreadPaneColumns: {
    addCustomColumn(id: string, properties: object): void;
    removeCustomColumn(id: string): void;
  };
  setTimeout: (work: () => void, ms: number) => number;
}

interface StyleSheets {
  USER_SHEET: number;
  sheetRegistered(uri: object, type: number): boolean;
  loadAndRegisterSheet(uri: object, type: number): void;
  unregisterSheet(uri: object, type: number): void;
}

interface Globals {
  Cc: { '@mozilla.org/content/style-sheet-service;1': { getService(type: unknown): StyleSheets } };
  Ci: { nsIStyleSheetService: unknown };
  ChromeUtils: { importESModule(url: string): Modules };
  Services: {
    prefs: {
      getIntPref(name: string, fallback: number): number;
      setIntPref(name: string, value: number): void;
      getBoolPref(name: string, fallback: boolean): boolean;
      setBoolPref(name: string, value: boolean): void;
      getStringPref(name: string, fallback: string): string;
      setStringPref(name: string, value: string): void;
      getDefaultBranch(root: string): { setStringPref(name: string, value: string): void };
    };
    io: { newURI(url: string): object };
    obs: { notifyObservers(subject: null, topic: string): void };
  };
  ExtensionCommon: {
    ExtensionAPIPersistent: new () => { extension: Extension };
    EventManager: new (options: object) => { api(): unknown };
  };
}

const { ChromeUtils } = globalThis as unknown as Globals;
export const { Cc, Ci, Services, ExtensionCommon } = globalThis as unknown as Globals;

const MODULES: Record<keyof Modules, string> = {
  MailServices: 'resource:///modules/MailServices.sys.mjs',
  ExtensionParent: 'resource://gre/modules/ExtensionParent.sys.mjs',
  ExtensionSupport: 'resource:///modules/ExtensionSupport.sys.mjs',
  ThreadPaneColumns: 'chrome://messenger/content/ThreadPaneColumns.mjs',
  setTimeout: 'resource://gre/modules/Timer.sys.mjs',
};

/** Modules are loaded where they are used, so that one that Thunderbird has moved breaks only that part. */
export function load<Name extends keyof Modules>(name: Name): Modules[Name] {
  return ChromeUtils.importESModule(MODULES[name])[name];
}
