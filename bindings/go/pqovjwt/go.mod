// A module of its own, so that only its users depend on golang-jwt.
module pqov/pqovjwt

go 1.21

require (
	github.com/golang-jwt/jwt/v5 v5.4.0
	pqov v0.0.0
)

replace pqov => ../
