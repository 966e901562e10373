module play

go 1.23

require example.com/sdk/greed v0.0.0

replace example.com/sdk/greed => ../../../build/sdk-go
