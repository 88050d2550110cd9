"""The database's format. Version n is what the first n scripts make; a released script never changes."""

MIGRATIONS = (
    """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,
        key TEXT NOT NULL UNIQUE
    );
    CREATE TABLE games (
        serial INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        client_id TEXT NOT NULL UNIQUE,
        game TEXT NOT NULL,
        created TEXT NOT NULL,
        practice INTEGER NOT NULL DEFAULT 0,
        abandoned INTEGER NOT NULL DEFAULT 0,
        digest TEXT NOT NULL DEFAULT '{}',
        final TEXT
    );
    CREATE TABLE seats (
        game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        player INTEGER NOT NULL REFERENCES players (id),
        holder TEXT,
        PRIMARY KEY (game, seat)
    );
    CREATE INDEX seats_of_player ON seats (player);
    CREATE TABLE entries (
        game TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
        number INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (game, number)
    );
    CREATE TABLE settings (
        key TEXT PRIMARY KEY,
        value TEXT NOT NULL
    );
    """,
    # From here on an entry may be played before an earlier one, which version 1 would replay wrongly.
    """
    UPDATE games SET digest = json_set(digest, '$.options', json(coalesce((
        SELECT json_extract(body, '$.action.options') FROM entries
        WHERE game = games.id AND number = 1 AND json_valid(body)
    ), '{}'))) WHERE json_valid(digest);
    """,
    # From here on a correction may move later entries to other steps and leave questions open, which
    # version 2 would pass over. The tables stay as they are.
    "",
)
