const counter = (name: string): string => `coalesce((SELECT value FROM counters WHERE counters.name = ${name}), 0)`;

const addCounts = (table: string, ...columns: string[]): string =>
  columns.map((column) => `ALTER TABLE ${table} ADD ${column} INTEGER NOT NULL DEFAULT 0;`).join('\n');

/** Each entry takes the ledger to the next format version. A released entry never changes. */
export const MIGRATIONS = [
  `
  CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
  INSERT INTO counters VALUES ('ledgerId', abs(random() % 1000000000000));

  CREATE TABLE accounts (
    name TEXT PRIMARY KEY, trained INTEGER NOT NULL DEFAULT 0, moved INTEGER NOT NULL DEFAULT 0,
    problem TEXT, roles TEXT
  );
  CREATE TABLE folders (
    account TEXT NOT NULL, path TEXT NOT NULL, role TEXT NOT NULL, uidValidity TEXT NOT NULL,
    nextUid INTEGER NOT NULL, indexedBelow INTEGER NOT NULL, lastLook INTEGER NOT NULL,
    id INTEGER PRIMARY KEY AUTOINCREMENT
  );
  CREATE TABLE places (
    folderId INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE, uid INTEGER NOT NULL,
    identity TEXT NOT NULL, awaitsRescueSince INTEGER NOT NULL,
    PRIMARY KEY (folderId, uid)
  ) WITHOUT ROWID;
  CREATE INDEX placesByIdentity ON places (identity);
  CREATE INDEX placesAwaiting ON places (folderId) WHERE awaitsRescueSince;

  CREATE TABLE tracks (
    identity TEXT NOT NULL, account TEXT NOT NULL, side TEXT NOT NULL, since INTEGER NOT NULL,
    firstSeen INTEGER NOT NULL, placedBy TEXT NOT NULL, junkAccount TEXT, delivered INTEGER NOT NULL,
    staleKeyword INTEGER NOT NULL, settled INTEGER NOT NULL,
    value REAL, verdict TEXT, messageId TEXT, sender TEXT, subject TEXT, opened INTEGER NOT NULL,
    PRIMARY KEY (identity, account)
  );
  CREATE INDEX tracksByAge ON tracks (since);
  CREATE INDEX tracksByMessageId ON tracks (messageId);
  CREATE INDEX tracksDoubtful ON tracks (account) WHERE verdict IN ('unsure', 'spam');
  CREATE INDEX tracksUnsettled ON tracks (account) WHERE NOT settled;

  CREATE TABLE marks (identity TEXT NOT NULL, mark TEXT NOT NULL, PRIMARY KEY (identity, mark)) WITHOUT ROWID;

  CREATE TABLE moves (
    id INTEGER PRIMARY KEY AUTOINCREMENT, account TEXT NOT NULL, identity TEXT NOT NULL, plan TEXT NOT NULL,
    state TEXT NOT NULL, UNIQUE (account, identity)
  );

  CREATE TABLE lessons (
    revision INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, label TEXT NOT NULL, origin TEXT NOT NULL,
    account TEXT, date INTEGER NOT NULL, sender TEXT, historyId INTEGER, document BLOB NOT NULL
  );
  CREATE INDEX lessonsBySender ON lessons (sender, label);
  CREATE INDEX lessonsByLabel ON lessons (label);

  CREATE TABLE history (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL, batch TEXT, kind TEXT NOT NULL, account TEXT,
    identity TEXT, sender TEXT NOT NULL, subject TEXT NOT NULL, label TEXT, origin TEXT, "from" TEXT, "to" TEXT,
    score REAL, why TEXT NOT NULL, reasons TEXT NOT NULL, undoneAt INTEGER, replaced TEXT,
    confirms INTEGER NOT NULL
  );
  CREATE INDEX historyByIdentity ON history (identity);
  CREATE INDEX historyByBatch ON history (batch) WHERE batch IS NOT NULL;
  CREATE INDEX historyByKind ON history (kind, at);

  CREATE TABLE senders (id INTEGER PRIMARY KEY AUTOINCREMENT, address TEXT NOT NULL, kind TEXT NOT NULL, historyId INTEGER);
  CREATE INDEX sendersByAddress ON senders (address, kind);
  CREATE INDEX sendersByHistory ON senders (historyId) WHERE historyId IS NOT NULL;
  CREATE TABLE ownAddresses (address TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE sentIds (messageId TEXT NOT NULL UNIQUE);
  `,
  `
  CREATE TABLE deferred (
    account TEXT NOT NULL, identity TEXT NOT NULL, freshIn TEXT, maybeRescued INTEGER NOT NULL,
    UNIQUE (account, identity)
  );
  DROP INDEX tracksDoubtful;
  CREATE INDEX tracksToReview ON tracks (identity, account, side) WHERE verdict IS NOT NULL AND subject IS NOT NULL
    AND CASE side WHEN 'kept' THEN verdict = 'unsure' AND placedBy = 'server'
      ELSE placedBy = 'junco' AND NOT opened OR placedBy = 'server' AND verdict = 'ham' END;
  `,
  `
  CREATE TABLE state (
    ledgerId INTEGER NOT NULL, revision INTEGER NOT NULL, lastRemoval INTEGER NOT NULL,
    upkeepAt INTEGER NOT NULL, addOnHeardAt INTEGER NOT NULL
  );
  INSERT INTO state SELECT ${['ledgerId', 'revision', 'lastRemoval', 'upkeep', 'addOnHeard'].map((name) => counter(`'${name}'`)).join()};
  ALTER TABLE state ADD expectedCatch INTEGER NOT NULL DEFAULT -1;
  ${addCounts('accounts', 'implicitLessonsAt', 'newestDate', 'readSpamInARow', 'standingBy')}
  UPDATE accounts SET implicitLessonsAt = ${counter("'implicit lessons of ' || accounts.name")};
  ${addCounts('folders', 'gaps', 'looksWithGaps', 'gapsCountedBelow', 'withheldSince', 'copies', 'newestAtLastLook')}
  UPDATE folders SET gapsCountedBelow = nextUid, gaps = ${counter("'gaps in folder ' || id")},
    withheldSince = ${counter("'withheld in folder ' || id || ' since'")};
  DROP TABLE counters;

  ${addCounts('tracks', 'newInJunk')}
  CREATE INDEX tracksNewInJunk ON tracks (account) WHERE newInJunk;
  ALTER TABLE tracks ADD doubt TEXT;
  UPDATE tracks SET doubt = CASE
    WHEN side = 'kept' AND placedBy = 'server' AND verdict = 'unsure' THEN 'unsure'
    WHEN side = 'junk' AND placedBy = 'junco' AND NOT opened THEN 'moved'
    WHEN side = 'junk' AND placedBy = 'server' AND verdict = 'ham' THEN 'junked' END
  WHERE verdict IS NOT NULL;
  DROP INDEX tracksToReview;
  ALTER TABLE tracks DROP opened;
  CREATE INDEX tracksToReview ON tracks (identity, account, side) WHERE doubt IS NOT NULL AND subject IS NOT NULL;

  CREATE INDEX sendersByUndotted ON senders (replace(address, '.', ''));
  ALTER TABLE ownAddresses ADD source TEXT NOT NULL DEFAULT 'sent';
  CREATE TABLE withdrawn (
    withdrawnBy INTEGER PRIMARY KEY, identity TEXT NOT NULL, label TEXT NOT NULL, origin TEXT NOT NULL,
    account TEXT, date INTEGER NOT NULL, sender TEXT, historyId INTEGER, document BLOB NOT NULL
  );

  CREATE TABLE correspondents (
    identity TEXT PRIMARY KEY REFERENCES lessons (identity) ON DELETE CASCADE, address TEXT NOT NULL,
    site TEXT NOT NULL, name TEXT, isBrand INTEGER NOT NULL, proof INTEGER NOT NULL, list TEXT
  ) WITHOUT ROWID;
  CREATE INDEX correspondentsByAddress ON correspondents (address, proof);
  CREATE INDEX correspondentsBySite ON correspondents (site, isBrand);
  CREATE INDEX correspondentsByName ON correspondents (name, site) WHERE name IS NOT NULL;
  CREATE INDEX correspondentsByList ON correspondents (list) WHERE list IS NOT NULL;
  CREATE TABLE siteShapes (shape TEXT NOT NULL, site TEXT NOT NULL, PRIMARY KEY (shape, site)) WITHOUT ROWID;
  CREATE INDEX siteShapesBySite ON siteShapes (site);
  CREATE TRIGGER siteForgotten AFTER DELETE ON correspondents
    WHEN NOT EXISTS (SELECT 1 FROM correspondents WHERE site = old.site)
    BEGIN DELETE FROM siteShapes WHERE site = old.site; END;
  `,
  `
  CREATE INDEX tracksBySender ON tracks (sender) WHERE sender IS NOT NULL;
  CREATE INDEX lessonsByImport ON lessons (historyId, label, identity) WHERE origin = 'import';
  ALTER TABLE ownAddresses ADD historyId INTEGER;
  ALTER TABLE sentIds ADD historyId INTEGER;
  `,
];

/** An older ledger has lessons that are not in `correspondents`, and SQL cannot read them. */
export const FIRST_WITH_CORRESPONDENTS = 3;
