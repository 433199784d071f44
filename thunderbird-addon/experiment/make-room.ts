import { Cc, Ci, Services } from './gecko.ts';

// The panel's width comes out of Thunderbird's own panes. Left alone, the list shrinks until the folder's name is cut
// off, and the buttons above the message wrap.
const CSS = `
@-moz-document url("about:3pane") {
  .layout-vertical #threadPane { min-inline-size: clamp(300px, 35vw, 26em) !important; }
}
@-moz-document url("about:message") {
  @media (max-width: 640px) {
    #messageHeader:not(.message-header-buttons-only-text) #header-view-toolbar .toolbarbutton-text {
      display: none !important;
    }
  }
}`;

/** A user style sheet reaches those pages in every tab and window, whenever they load. */
export function makeRoom(wanted: boolean): void {
  const sheets = Cc['@mozilla.org/content/style-sheet-service;1'].getService(Ci.nsIStyleSheetService);
  const uri = Services.io.newURI(`data:text/css,${encodeURIComponent(CSS)}`);
  if (sheets.sheetRegistered(uri, sheets.USER_SHEET) === wanted) return;
  if (wanted) sheets.loadAndRegisterSheet(uri, sheets.USER_SHEET);
  else sheets.unregisterSheet(uri, sheets.USER_SHEET);
}
