package cli

import (
	"errors"
	"strconv"
	"time"
)

const day = 24 * time.Hour

// ageFlag takes a number of days, as every --older-than does, or a time with its unit.
type ageFlag time.Duration

func (a *ageFlag) Type() string { return "days" }

func (a *ageFlag) String() string {
	if time.Duration(*a)%day == 0 {
		return strconv.Itoa(int(time.Duration(*a) / day))
	}
	return time.Duration(*a).String()
}

func (a *ageFlag) Set(text string) error {
	age, err := time.ParseDuration(text)
	if days, noNumber := strconv.ParseUint(text, 10, 16); noNumber == nil {
		age, err = time.Duration(days)*day, nil
	}
	if err != nil || age < 0 {
		return errors.New("give a number of days, or a time such as 12h")
	}
	*a = ageFlag(age)
	return nil
}
