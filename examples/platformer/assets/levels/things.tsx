<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="48" tileheight="80" tilecount="7" columns="0" objectalignment="bottom">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="fox" x="0" y="0" width="24" height="24">
  <image source="../art/fox.png" width="504" height="24"/>
 </tile>
 <tile id="1" type="beetle" x="0" y="0" width="16" height="16">
  <image source="../art/beetle.png" width="80" height="16"/>
 </tile>
 <tile id="2" type="ember" x="0" y="0" width="16" height="16">
  <image source="../art/ember.png" width="160" height="16"/>
 </tile>
 <tile id="3" type="checkpoint" x="0" y="0" width="16" height="32">
  <image source="../art/checkpoint.png" width="64" height="32"/>
 </tile>
 <tile id="4" type="spring" x="0" y="0" width="16" height="16">
  <image source="../art/spring.png" width="112" height="16"/>
 </tile>
 <tile id="5" type="gate" x="0" y="0" width="32" height="48">
  <image source="../art/gate.png" width="128" height="48"/>
 </tile>
 <tile id="6" type="beacon" x="0" y="0" width="48" height="80">
  <image source="../art/beacon.png" width="336" height="80"/>
 </tile>
</tileset>
