// Answers each line of its input with what it observes of time.
package main

import (
	"bufio"
	"fmt"
	"os"
	"time"
)

func main() {
	origin := time.Now()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var millis time.Duration
		if n, _ := fmt.Sscanf(lines.Text(), "sleep %d", &millis); n == 1 {
			time.Sleep(millis * time.Millisecond)
		} else if n, _ := fmt.Sscanf(lines.Text(), "tick %d", &millis); n == 1 {
			go func() {
				for range time.Tick(millis * time.Millisecond) {
				}
			}()
		}
		fmt.Println(time.Now().UnixNano(), time.Since(origin).Nanoseconds())
	}
}
