// A submission for Ancient Go. With WRONG defined, it counts a liberty once for each stone that touches it.
#include <iostream>
#include <set>
#include <string>
#include <utility>
#include <vector>

using Board = std::vector<std::string>;
#ifdef WRONG
using Points = std::multiset<std::pair<int, int>>;
#else
using Points = std::set<std::pair<int, int>>;
#endif

void visit_group(Board& board, int row, int column, Points& liberties) {
    if (row < 0 || row >= 9 || column < 0 || column >= 9) return;
    if (board[row][column] == '.') liberties.insert({row, column});
    if (board[row][column] != 'o') return;
    board[row][column] = '#';
    visit_group(board, row - 1, column, liberties);
    visit_group(board, row + 1, column, liberties);
    visit_group(board, row, column - 1, liberties);
    visit_group(board, row, column + 1, liberties);
}

int main() {
    int count;
    std::cin >> count;
    for (int number = 1; number <= count; number++) {
        Board board(9);
        for (auto& row : board) std::cin >> row;
        bool kills = false;
        for (int point = 0; point < 81; point++) {
            if (board[point / 9][point % 9] != 'o') continue;
            Points liberties;
            visit_group(board, point / 9, point % 9, liberties);
            kills |= liberties.size() == 1;
        }
        std::cout << "Case #" << number << ": Can " << (kills ? "" : "not ") << "kill in one move!!!\n";
    }
}
