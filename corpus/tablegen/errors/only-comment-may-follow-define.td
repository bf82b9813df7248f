#define X 1
// => 1:11: error: only a comment may follow #define
