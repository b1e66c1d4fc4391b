package keyfile

// PEM as people save it and paste it. Package encoding/pem takes only tidy text, goes on silently to the next block
// after a damaged one, and leaves copies of a secret behind.

import (
	"bytes"
	"encoding/asn1"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
)

const (
	publicLabel      = "PUBLIC KEY"
	certificateLabel = "CERTIFICATE"
	secretLabel      = "PRIVATE KEY"
	encryptedLabel   = "ENCRYPTED PRIVATE KEY"
)

var anyBegin = regexp.MustCompile(`-----BEGIN ([A-Z0-9 ]{1,40})-----`)

func kindName(secret bool) string {
	if secret {
		return "secret"
	}
	return "public"
}

func marker(word, label string) []byte {
	return []byte("-----" + word + " " + label + "-----")
}

// hasBinary looks for the tags from BOOLEAN to OBJECT IDENTIFIER, which every key and certificate in DER has.
func hasBinary(text []byte) bool {
	for tag := byte(asn1.TagBoolean); tag <= asn1.TagOID; tag++ {
		if bytes.IndexByte(text, tag) >= 0 {
			return true
		}
	}
	return false
}

// narrowed gives UTF-16 in one byte a character, as far as it is ASCII, and nil for any other text.
func narrowed(file []byte) []byte {
	little, big := bytes.HasPrefix(file, []byte{0xff, 0xfe}), bytes.HasPrefix(file, []byte{0xfe, 0xff})
	if len(file) < 4 || !(little || big || (file[0] == 0) != (file[1] == 0)) {
		return nil
	}
	low, text := 0, make([]byte, len(file)/2)
	if big || file[0] == 0 {
		low = 1
	}
	for i := range text {
		text[i] = file[2*i+low]
		if file[2*i+1-low] != 0 {
			text[i] = 0xff
		}
	}
	return text
}

// decodeBlock gives the DER of the block whose BEGIN is at text[start:].
func decodeBlock(text []byte, start int, label string) ([]byte, error) {
	margin := text[bytes.LastIndexAny(text[:start], "\r\n")+1 : start]
	if bytes.HasPrefix(bytes.TrimLeft(margin, " \t>\ufeff"), []byte("#")) {
		return nil, errors.New("keyfile: the key is commented out; remove the '#', or the whole block")
	}
	body, _, ends := bytes.Cut(text[start+len(marker("BEGIN", label)):], marker("END", label))
	if !ends {
		return nil, fmt.Errorf("keyfile: truncated or damaged: the %s block does not reach its END line", label)
	}
	der := make([]byte, base64.StdEncoding.DecodedLen(len(body)))
	length, err := base64.StdEncoding.Decode(der, body)
	if err != nil {
		// That passes over line ends only. A '>' is how mail quotes a line, and a web page may have no-break spaces.
		tidy := make([]byte, 0, len(body))
		defer clear(tidy[:cap(tidy)])
		for _, c := range body {
			if c != ' ' && c != '\t' && c != '>' && c != 0xc2 && c != 0xa0 {
				tidy = append(tidy, c)
			}
		}
		length, err = base64.StdEncoding.Decode(der, tidy)
	}
	if err != nil {
		clear(der)
		return nil, fmt.Errorf("keyfile: the base64 of the %s block is damaged", label)
	}
	return der[:length], nil
}

// fromPEM gives the DER of the first block of the kind that is wanted.
func fromPEM(secret bool, text []byte) ([]byte, error) {
	if narrow := narrowed(text); narrow != nil {
		text = narrow
		defer clear(narrow)
	}
	labels := [2]string{publicLabel, certificateLabel}
	if secret {
		labels = [2]string{secretLabel, encryptedLabel}
	}
	first, second := bytes.Index(text, marker("BEGIN", labels[0])), bytes.Index(text, marker("BEGIN", labels[1]))
	if first < 0 || (second >= 0 && second < first) {
		first, second, labels = second, first, [2]string{labels[1], labels[0]}
	}
	if first < 0 {
		if other := anyBegin.FindSubmatch(text); other != nil {
			return nil, fmt.Errorf("keyfile: the PEM has a %s, where a %s key is needed", other[1], kindName(secret))
		}
		return nil, errors.New("keyfile: not a key: neither PEM nor DER")
	}
	if hasBinary(text) {
		return nil, errors.New("keyfile: ambiguous: it holds both PEM and binary data, such as DER")
	}
	der, err := decodeBlock(text, first, labels[0])
	if err != nil || secret {
		return der, err
	}
	// Other software takes the first block of the one label that it wants.
	if der = outOfCertificate(der); second >= 0 {
		if rival, _ := decodeBlock(text, second, labels[1]); !bytes.Equal(outOfCertificate(rival), der) {
			return nil, fmt.Errorf("keyfile: ambiguous: a %s block in it has another key; keep only one", labels[1])
		}
	}
	return der, nil
}

// outOfCertificate gives a certificate's SubjectPublicKeyInfo, and anything else as it is. It goes by RFC 5280's
// outline, since crypto/x509 would also judge the names and the extensions.
func outOfCertificate(der []byte) []byte {
	var certificate struct {
		Signed struct {
			Version                                           int `asn1:"optional,explicit,tag:0"`
			Serial, Algorithm, Issuer, Validity, Subject, Key asn1.RawValue
		}
		Algorithm asn1.RawValue
		Signature asn1.BitString
	}
	if rest, err := asn1.Unmarshal(der, &certificate); err != nil || len(rest) > 0 {
		return der
	}
	return certificate.Signed.Key.FullBytes
}

// toPEM allocates only once, so that the caller can wipe the only copy.
func toPEM(label string, der []byte) []byte {
	const lineBytes, lineDigits = 48, 64
	text := make([]byte, 0, 2*len(marker("BEGIN", label))+(len(der)/lineBytes+2)*(lineDigits+1))
	text = append(append(text, marker("BEGIN", label)...), '\n')
	for len(der) > 0 {
		line := der[:min(lineBytes, len(der))]
		end := len(text) + base64.StdEncoding.EncodedLen(len(line))
		base64.StdEncoding.Encode(text[len(text):end], line)
		text, der = append(text[:end], '\n'), der[len(line):]
	}
	return append(append(text, marker("END", label)...), '\n')
}
