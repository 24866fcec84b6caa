package guard

import (
	"fmt"
	"reflect"
)

// Thresholds are the settings of the rules. Counts are documents unless their name says otherwise,
// and a rule fires at its threshold.
type Thresholds struct {
	// MinBaseline is the number of documents from which a family's past says what is normal.
	MinBaseline int `toml:"min_baseline"`

	W1YellowPoints float64 `toml:"w1_yellow_points"`
	W1RedPoints    float64 `toml:"w1_red_points"`
	W1RedP         float64 `toml:"w1_red_p"`

	W2Yellow     int     `toml:"w2_yellow"`
	W2Red        int     `toml:"w2_red"`
	W2RedPercent float64 `toml:"w2_red_percent"`

	W3Red int `toml:"w3_red"`

	W4Yellow     int     `toml:"w4_yellow"`
	W4Red        int     `toml:"w4_red"`
	W4RedPercent float64 `toml:"w4_red_percent"`

	W6Yellow     int     `toml:"w6_yellow"`
	W6Red        int     `toml:"w6_red"`
	W6RedPercent float64 `toml:"w6_red_percent"`

	W7Yellow int `toml:"w7_yellow"`
	W7Red    int `toml:"w7_red"`

	W8YellowBalance float64 `toml:"w8_yellow_balance"`
	W8YellowPoints  float64 `toml:"w8_yellow_points"`

	W9YellowPercent float64 `toml:"w9_yellow_percent"`
	W9YellowFactor  float64 `toml:"w9_yellow_factor"`
	W9RedPercent    float64 `toml:"w9_red_percent"`
	W9RedFactor     float64 `toml:"w9_red_factor"`
	W9RedDollars    float64 `toml:"w9_red_dollars"`

	W10YellowPercent float64 `toml:"w10_yellow_percent"`
	W10RedErrors     int     `toml:"w10_red_errors"`
	W10RedPercent    float64 `toml:"w10_red_percent"`

	W12Minutes float64 `toml:"w12_minutes"`

	W13YellowPercent float64 `toml:"w13_yellow_percent"`
	W13CacheFactor   float64 `toml:"w13_cache_factor"`
	W13RedPercent    float64 `toml:"w13_red_percent"`

	W14YellowPercent float64 `toml:"w14_yellow_percent"`
	W14RedPercent    float64 `toml:"w14_red_percent"`
}

// Defaults gives the thresholds that hold without a setting.
func Defaults() Thresholds {
	return Thresholds{
		MinBaseline:    10,
		W1YellowPoints: 10, W1RedPoints: 15, W1RedP: 0.01,
		W2Yellow: 3, W2Red: 5, W2RedPercent: 30,
		W3Red:    1,
		W4Yellow: 1, W4Red: 2, W4RedPercent: 1,
		W6Yellow: 1, W6Red: 3, W6RedPercent: 20,
		W7Yellow: 2, W7Red: 3,
		W8YellowBalance: 0.9, W8YellowPoints: 20,
		W9YellowPercent: 20, W9YellowFactor: 3, W9RedPercent: 50, W9RedFactor: 10, W9RedDollars: 5,
		W10YellowPercent: 10, W10RedErrors: 5, W10RedPercent: 50,
		W12Minutes:       60,
		W13YellowPercent: 10, W13CacheFactor: 0.5, W13RedPercent: 50,
		W14YellowPercent: 80, W14RedPercent: 100,
	}
}

// Validate names the first threshold that is not above zero, at which its rule would fire on every package.
func (t Thresholds) Validate() error {
	for field, value := range reflect.ValueOf(t).Fields() {
		if positive := value.CanInt() && value.Int() > 0 || value.CanFloat() && value.Float() > 0; !positive {
			return fmt.Errorf("guard.%s must be above 0", field.Tag.Get("toml"))
		}
	}
	return nil
}
