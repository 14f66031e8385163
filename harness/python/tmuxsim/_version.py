# The version of the binary that belongs to this package. In a wheel it is not empty.
BINARY_VERSION = ""
