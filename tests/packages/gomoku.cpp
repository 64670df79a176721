// A submission for Five in a Row. With WRONG defined, it skips the diagonals that rise to the right.
#include <iostream>
#include <string>
#include <vector>

using Board = std::vector<std::string>;
const int STEPS[][2] = {
    {0, 1}, {1, 0}, {1, 1},
#ifndef WRONG
    {-1, 1},
#endif
};

bool has_five(const Board& board, char stone) {
    for (int start = 0; start < 15 * 15; start++) {
        for (auto [down, right] : STEPS) {
            int row = start / 15, column = start % 15, length = 0;
            for (; row >= 0 && row < 15 && column < 15 && board[row][column] == stone; length++) {
                row += down;
                column += right;
            }
            if (length >= 5) return true;
        }
    }
    return false;
}

int main() {
    int count;
    std::cin >> count;
    while (count--) {
        Board board(15);
        for (auto& row : board) std::cin >> row;
        bool black = has_five(board, 'B'), white = has_five(board, 'W');
        std::cout << (black && white ? "Both" : black ? "Black" : white ? "White" : "None") << "\n";
    }
}
