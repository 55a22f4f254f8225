-- A store of format version 1, which every release must open.
PRAGMA user_version = 1;
CREATE TABLE assignments (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
CREATE TABLE essays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    record TEXT NOT NULL
);
CREATE TABLE word_files (essay INTEGER PRIMARY KEY REFERENCES essays ON DELETE CASCADE, content BLOB NOT NULL);
CREATE TABLE ignored_terms (term TEXT NOT NULL);
INSERT INTO assignments VALUES (1, 'Week 1');
INSERT INTO ignored_terms VALUES ('阿卜杜拉');
INSERT INTO essays VALUES (1, 1, '{
  "name": "a.txt", "student": "a", "path": "a", "source": "a.txt", "text": "我买了一个书。",
  "reason": null, "unreadable": false, "finished": true,
  "marks": [{
    "flag": {"start": 4, "end": 5, "type": "S", "confidence": 0.8, "suggestions": ["些"], "label": null},
    "added": false, "ignored": false,
    "decision": {"status": "accepted", "correction": "本", "type": "S"}
  }]
}');
