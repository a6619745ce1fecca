import Database from 'libsql';
import { SECOND } from '../core/clock.ts';
import { checkFormat, FORMAT, notOurs } from './format.ts';

/** "Fnot", in the header of every database of ours. */
const APPLICATION_ID = 0x466e6f74;
const PATIENCE = 10 * SECOND;

/**
 * When SQLite moves rows between pages it leaves copies of them behind, which `secure_delete` misses and only a VACUUM,
 * blocking for seconds, removes. Overflow pages are never moved, so a page of padding pushes each value into them.
 * Small pages keep that cheap.
 */
const PAGE_SIZE = 1024;

const SCHEMA = `
  BEGIN IMMEDIATE;
  CREATE TABLE IF NOT EXISTS entries (
    key TEXT PRIMARY KEY, expires INTEGER, padding BLOB DEFAULT (zeroblob(${PAGE_SIZE})), value TEXT NOT NULL
  );
  CREATE INDEX IF NOT EXISTS entries_by_expiry ON entries (expires) WHERE expires IS NOT NULL;
  CREATE TABLE IF NOT EXISTS leases (name TEXT PRIMARY KEY, holder TEXT NOT NULL, expires INTEGER NOT NULL);
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT};
  COMMIT;
`;

const HEADER = `
  SELECT application_id AS application, user_version AS format, (SELECT count(*) FROM sqlite_schema) AS objects
  FROM pragma_application_id, pragma_user_version`;

/** Opens our database, or creates it. Nothing is written to a file of another program or of a newer format. */
export function openDatabase(path: string): Database.Database {
  const db = new Database(path);
  try {
    db.exec(`PRAGMA busy_timeout = ${PATIENCE}`);
    const header = db.prepare(HEADER).get([]) as { application: number; format: number; objects: number };
    const isNew = header.application === 0 && header.format === 0 && header.objects === 0;
    if (!isNew && header.application !== APPLICATION_ID) throw notOurs(path);
    if (!isNew) checkFormat(header.format, path);

    if (isNew) db.exec(`PRAGMA page_size = ${PAGE_SIZE}`);
    switchToWal(db);
    db.exec('PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 4000');
    if (isNew) db.exec(SCHEMA);
    return db;
  } catch (error) {
    db.close();
    throw hasCode(error, 'SQLITE_NOTADB') ? notOurs(path) : error;
  }
}

/** Folds the log into the file and empties it. False if others are using it: waiting here would block the process. */
export function emptyLog(db: Database.Database): boolean {
  db.exec('PRAGMA busy_timeout = 50');
  try {
    return !(db.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get([]) as { busy: number }).busy;
  } finally {
    db.exec(`PRAGMA busy_timeout = ${PATIENCE}`);
  }
}

/** When two processes switch a new file at once, SQLite fails one of them without waiting for its busy timeout. */
function switchToWal(db: Database.Database): void {
  const deadline = performance.now() + PATIENCE;
  for (;;) {
    try {
      db.exec('PRAGMA journal_mode = WAL');
      return;
    } catch (error) {
      if (!hasCode(error, 'SQLITE_BUSY') || performance.now() > deadline) throw error;
    }
  }
}

function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}
