// Package secret encrypts the credentials that the server stores.
//
// The sealed form is a storage format: the version byte 1, a random 12-byte nonce,
// the AES-256-GCM ciphertext and its 16-byte tag. The purpose is the additional data.
package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"fmt"

	"rouse/fault"
)

const version = 1

// Box seals and unseals with one key. It is safe for concurrent use.
type Box struct {
	aead cipher.AEAD
	// source names where the key came from.
	source string
}

// Open takes its key from keyFromEnv, the value of ROUSE_SECRET_KEY, or if that
// is empty from secret.key in dataDir, which it creates on first use. Both hold 32 bytes in base64.
func Open(dataDir, keyFromEnv string) (*Box, error) {
	key, source, err := loadKey(dataDir, keyFromEnv)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, fmt.Errorf("set up AES: %w", err)
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return nil, fmt.Errorf("set up GCM: %w", err)
	}
	return &Box{aead: aead, source: source}, nil
}

// Seal encrypts plain. Only the same purpose unseals it, so a sealed value is of no use in another place.
func (b *Box) Seal(plain []byte, purpose string) []byte {
	return b.aead.Seal([]byte{version}, nil, plain, []byte(purpose))
}

// Unseal reverses Seal, or fails with fault.SecretUnreadable.
func (b *Box) Unseal(sealed []byte, purpose string) ([]byte, error) {
	if len(sealed) == 0 || sealed[0] != version {
		return nil, fault.New(fault.SecretUnreadable,
			"a stored secret is damaged or was written by a newer version of Rouse; upgrade, or set the secret again")
	}
	plain, err := b.aead.Open(nil, nil, sealed[1:], []byte(purpose))
	if err != nil {
		return nil, fault.New(fault.SecretUnreadable,
			"a stored secret cannot be decrypted with the key in %s; restore the key that it was stored with, or set the secret again", b.source)
	}
	return plain, nil
}
