package store

import (
	"bytes"
	"context"
)

// GoodRules returns the last good version of a source's rule file, or nil if it has none.
// A source is a repository's name, or a file's name in the server's folder.
func (s *Store) GoodRules(ctx context.Context, source string) (data []byte, err error) {
	found, err := s.Read(ctx).Row(`SELECT data FROM good_rules WHERE source = $1`, source).Scan(&data)
	if found && data == nil {
		data = []byte{}
	}
	return data, err
}

// SaveGoodRules forgets the source if data is nil.
func (s *Store) SaveGoodRules(ctx context.Context, source string, data []byte) error {
	stored, err := s.GoodRules(ctx, source)
	switch {
	case err != nil || bytes.Equal(stored, data) && (stored == nil) == (data == nil):
		return err
	case data == nil:
		return s.Exec(ctx, `DELETE FROM good_rules WHERE source = $1`, source)
	}
	return s.Exec(ctx, `INSERT INTO good_rules (source, data) VALUES ($1, $2)
		ON CONFLICT (source) DO UPDATE SET data = excluded.data`, source, data)
}
