<DOC>
<TEXT id="280">
我们去年去学校。
</TEXT>
<CORRECTION>
我们去年去了学校。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="285">
妈妈周末写了了作业。
</TEXT>
<CORRECTION>
妈妈周末写了作业。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="290">
我写了作业今天。
</TEXT>
<CORRECTION>
我今天写了作业。
</CORRECTION>
<ERROR start_off="2" end_off="7" type="W" answer="今天写了作业"></ERROR>
</DOC>
<DOC>
<TEXT id="295">
他今天喝茶。
</TEXT>
<CORRECTION>
他今天喝了茶。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="300">
妈妈昨天去了了图书馆。
</TEXT>
<CORRECTION>
妈妈昨天去了图书馆。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="305">
你看了电影昨天。
</TEXT>
<CORRECTION>
你昨天看了电影。
</CORRECTION>
<ERROR start_off="2" end_off="7" type="W" answer="昨天看了电影"></ERROR>
</DOC>
<DOC>
<TEXT id="310">
妈妈今天买iPhone。
</TEXT>
<CORRECTION>
妈妈今天买了iPhone。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="315">
你上午买了了苹果。
</TEXT>
<CORRECTION>
你上午买了苹果。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="320">
我吃了饭今天。
</TEXT>
<CORRECTION>
我今天吃了饭。
</CORRECTION>
<ERROR start_off="2" end_off="6" type="W" answer="今天吃了饭"></ERROR>
</DOC>
<DOC>
<TEXT id="325">
我门去年买了苹果。
</TEXT>
<CORRECTION>
我们去年买了苹果。
</CORRECTION>
<ERROR start_off="2" end_off="2" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="330">
你周末去了了图书馆。
</TEXT>
<CORRECTION>
你周末去了图书馆。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="335">
我去了学校昨天。
</TEXT>
<CORRECTION>
我昨天去了学校。
</CORRECTION>
<ERROR start_off="2" end_off="7" type="W" answer="昨天去了学校"></ERROR>
</DOC>
<DOC>
<TEXT id="280-correct">
我们去年去了学校。
</TEXT>
</DOC>
<DOC>
<TEXT id="285-correct">
妈妈周末写了作业。
</TEXT>
</DOC>
<DOC>
<TEXT id="290-correct">
我今天写了作业。
</TEXT>
</DOC>
<DOC>
<TEXT id="295-correct">
他今天喝了茶。
</TEXT>
</DOC>
<DOC>
<TEXT id="300-correct">
妈妈昨天去了图书馆。
</TEXT>
</DOC>
<DOC>
<TEXT id="305-correct">
你昨天看了电影。
</TEXT>
</DOC>
<DOC>
<TEXT id="310-correct">
妈妈今天买了iPhone。
</TEXT>
</DOC>
<DOC>
<TEXT id="315-correct">
你上午买了苹果。
</TEXT>
</DOC>
<DOC>
<TEXT id="320-correct">
我今天吃了饭。
</TEXT>
</DOC>
<DOC>
<TEXT id="325-correct">
我们去年买了苹果。
</TEXT>
</DOC>
<DOC>
<TEXT id="330-correct">
你周末去了图书馆。
</TEXT>
</DOC>
<DOC>
<TEXT id="335-correct">
我昨天去了学校。
</TEXT>
</DOC>
