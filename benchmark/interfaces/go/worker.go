// The worker for Go. ../compare.py says what a worker does.
package main

import (
	"fmt"
	"log"
	"os"
	"time"

	"pqov/keyfile"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	key, pem := must(keyfile.ParsePrivateKey(must(os.ReadFile("k.key")), nil)), must(os.ReadFile("k.pub"))
	public := must(keyfile.ParsePublicKey(pem))
	var messages, signatures [][]byte
	for _, name := range os.Args[1:] {
		messages = append(messages, must(os.ReadFile(name)))
		signatures = append(signatures, must(os.ReadFile(name+".sig")))
	}
	each := func(do func(i int)) func() {
		return func() {
			for i := range messages {
				do(i)
			}
		}
	}
	operations := map[string]func(){
		"sign":            each(func(i int) { must(key.Sign(nil, messages[i], nil)) }),
		"verify":          each(func(i int) { must(0, public.Verify(messages[i], signatures[i])) }),
		"sign-many":       func() { must(key.SignMany(messages)) },
		"verify-many":     func() { must(public.VerifyMany(messages, signatures)) },
		"load-public-pem": each(func(int) { must(keyfile.ParsePublicKey(pem)) }),
	}
	for {
		name, repeats := "", 0
		if _, err := fmt.Scanln(&name, &repeats); err != nil {
			return
		}
		start := time.Now()
		for ; repeats > 0; repeats-- {
			operations[name]()
		}
		fmt.Println(time.Since(start).Nanoseconds())
	}
}
