function love.conf(game)
  game.window.width, game.window.height, game.window.vsync = 1280, 720, 0
  game.modules.audio, game.modules.sound, game.modules.joystick = false, false, false
end
