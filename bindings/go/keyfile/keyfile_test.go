package keyfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"pqov"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSameFilesAsTheCommand(t *testing.T) {
	for _, algorithm := range []pqov.Algorithm{pqov.DefaultAlgorithm, "uov-Ip-r2-classic", "snova-I-K-aes"} {
		folder := t.TempDir()
		in := func(name string) string { return filepath.Join(folder, name) }
		read := func(name string) []byte { return must(os.ReadFile(in(name))) }
		run := func(line string) string {
			command := exec.Command("pqov", strings.Fields(line)...)
			command.Dir = folder
			return string(must(command.Output()))
		}
		must(0, os.WriteFile(in("m"), []byte("data"), 0o666))
		run("keygen -o k -a " + string(algorithm))
		run("sign -k k.key m")

		key, public := must(ParsePrivateKey(read("k.key"), nil)), must(ParsePublicKey(read("k.pub")))
		must(0, public.Verify([]byte("data"), read("m.sig")))
		must(0, os.WriteFile(in("m.sig"), must(key.Sign(nil, []byte("data"), nil)), 0o666))
		run("verify -p k.pub m")
		if public.Algorithm() != algorithm || !strings.Contains(run("info k.pub"), fmt.Sprintf("%x", public.Fingerprint())) {
			t.Error(algorithm, "was read as another key")
		}

		must(0, WritePrivateKey(in("our.key"), key, nil))
		must(0, WritePublicKey(in("our.pub"), public))
		if !bytes.Equal(read("our.key"), read("k.key")) || !bytes.Equal(read("our.pub"), read("k.pub")) {
			t.Error(algorithm, "was written differently")
		}
		if err := WritePublicKey(in("absent/k"), public); !errors.Is(err, fs.ErrNotExist) {
			t.Error("a missing folder gave", err)
		}
		if err := WritePublicKey(in("k.key"), public); !errors.Is(err, fs.ErrExist) {
			t.Error("writing over a file gave", err)
		}
	}
}

func TestPassphrasesAndRefusals(t *testing.T) {
	key, path := must(pqov.GenerateKey("snova-I-K")), filepath.Join(t.TempDir(), "k")
	if err := WritePrivateKey(path, key, []byte{}); !errors.Is(err, ErrPassphrase) {
		t.Error("an empty passphrase gave", err)
	}
	if WritePrivateKey(path, key, []byte("cut\x00short")) == nil {
		t.Error("a passphrase was cut short")
	}
	must(0, WritePrivateKey(path, key, []byte("sésame")))
	file := must(os.ReadFile(path))
	command := exec.Command("pqov", "info", "--passphrase-file", "-", path)
	command.Stdin = strings.NewReader("sésame")
	if !bytes.Contains(must(command.Output()), fmt.Appendf(nil, "%x", key.PublicKey().Fingerprint())) {
		t.Error("the command found another key")
	}
	if runtime.GOOS != "windows" && must(os.Stat(path)).Mode().Perm() != 0o600 {
		t.Error("others can read the key")
	}
	if _, err := ParsePrivateKey(file, []byte("sesame")); !errors.Is(err, ErrPassphrase) {
		t.Error("a wrong passphrase gave", err)
	}
	if !key.Equal(must(ParsePrivateKey(file, []byte("sésame")))) {
		t.Error("another key came back")
	}
	if _, err := ParsePrivateKey(file, nil); !errors.Is(err, ErrPassphrase) {
		t.Error("no passphrase gave", err)
	}
	for _, bad := range [][]byte{nil, file, []byte("text")} {
		if _, err := ParsePublicKey(bad); err == nil {
			t.Errorf("%.20q passed for a public key", bad)
		}
	}
}
