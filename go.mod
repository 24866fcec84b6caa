module beleg

go 1.26.8
