// titlebar minimise|close: does what that button of the game's window does.
#include <string.h>
#include <windows.h>

int main(int count, char **words) {
  HWND window = FindWindowA("Window Class", NULL); // winit's name for it
  if (count != 2 || !window) {
    return 1;
  }
  if (strcmp(words[1], "close") == 0) {
    return !PostMessageA(window, WM_SYSCOMMAND, SC_CLOSE, 0);
  }
  SendMessageA(window, WM_SYSCOMMAND, SC_MINIMIZE, 0);
  return !IsIconic(window);
}
