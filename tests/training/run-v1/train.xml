<DOC>
<TEXT id="0">
朋友们周末买了了iPhone。
</TEXT>
<CORRECTION>
朋友们周末买了iPhone。
</CORRECTION>
<ERROR start_off="8" end_off="8" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="1">
老师去年写作业。
</TEXT>
<CORRECTION>
老师去年写了作业。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="2">
老师去了学校去年。
</TEXT>
<CORRECTION>
老师去年去了学校。
</CORRECTION>
<ERROR start_off="3" end_off="8" type="W" answer="去年去了学校"></ERROR>
</DOC>
<DOC>
<TEXT id="3">
朋友门周末去了图书馆。
</TEXT>
<CORRECTION>
朋友们周末去了图书馆。
</CORRECTION>
<ERROR start_off="3" end_off="3" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="4">
他周末吃饭。
</TEXT>
<CORRECTION>
他周末吃了饭。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="5">
朋友门上午喝了茶。
</TEXT>
<CORRECTION>
朋友们上午喝了茶。
</CORRECTION>
<ERROR start_off="3" end_off="3" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="6">
老师周末买了了苹果。
</TEXT>
<CORRECTION>
老师周末买了苹果。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="7">
他2023年看电影。
</TEXT>
<CORRECTION>
他2023年看了电影。
</CORRECTION>
<ERROR start_off="8" end_off="8" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="8">
老师写了作业上午。
</TEXT>
<CORRECTION>
老师上午写了作业。
</CORRECTION>
<ERROR start_off="3" end_off="8" type="W" answer="上午写了作业"></ERROR>
</DOC>
<DOC>
<TEXT id="9">
朋友门周末写了作业。
</TEXT>
<CORRECTION>
朋友们周末写了作业。
</CORRECTION>
<ERROR start_off="3" end_off="3" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="10">
朋友们昨天看电影。
</TEXT>
<CORRECTION>
朋友们昨天看了电影。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="11">
我写了作业周末。
</TEXT>
<CORRECTION>
我周末写了作业。
</CORRECTION>
<ERROR start_off="2" end_off="7" type="W" answer="周末写了作业"></ERROR>
</DOC>
<DOC>
<TEXT id="12">
朋友们去年去了了图书馆。
</TEXT>
<CORRECTION>
朋友们去年去了图书馆。
</CORRECTION>
<ERROR start_off="8" end_off="8" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="13">
我去年买iPhone。
</TEXT>
<CORRECTION>
我去年买了iPhone。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="14">
我们吃了饭去年。
</TEXT>
<CORRECTION>
我们去年吃了饭。
</CORRECTION>
<ERROR start_off="3" end_off="7" type="W" answer="去年吃了饭"></ERROR>
</DOC>
<DOC>
<TEXT id="15">
他2023年买了了苹果。
</TEXT>
<CORRECTION>
他2023年买了苹果。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="16">
我们今天去图书馆。
</TEXT>
<CORRECTION>
我们今天去了图书馆。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="17">
他写了作业周末。
</TEXT>
<CORRECTION>
他周末写了作业。
</CORRECTION>
<ERROR start_off="2" end_off="7" type="W" answer="周末写了作业"></ERROR>
</DOC>
<DOC>
<TEXT id="18">
我们2023年吃了了饭。
</TEXT>
<CORRECTION>
我们2023年吃了饭。
</CORRECTION>
<ERROR start_off="10" end_off="10" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="19">
我的同屋周末看电影。
</TEXT>
<CORRECTION>
我的同屋周末看了电影。
</CORRECTION>
<ERROR start_off="8" end_off="8" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="20">
朋友们写了作业2023年。
</TEXT>
<CORRECTION>
朋友们2023年写了作业。
</CORRECTION>
<ERROR start_off="4" end_off="12" type="W" answer="2023年写了作业"></ERROR>
</DOC>
<DOC>
<TEXT id="21">
我去年买了了苹果。
</TEXT>
<CORRECTION>
我去年买了苹果。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="22">
你上午买iPhone。
</TEXT>
<CORRECTION>
你上午买了iPhone。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="23">
你买了iPhone周末。
</TEXT>
<CORRECTION>
你周末买了iPhone。
</CORRECTION>
<ERROR start_off="2" end_off="11" type="W" answer="周末买了iPhone"></ERROR>
</DOC>
<DOC>
<TEXT id="24">
老师上午吃了了饭。
</TEXT>
<CORRECTION>
老师上午吃了饭。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="25">
你周末去学校。
</TEXT>
<CORRECTION>
你周末去了学校。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="26">
我去了图书馆周末。
</TEXT>
<CORRECTION>
我周末去了图书馆。
</CORRECTION>
<ERROR start_off="2" end_off="8" type="W" answer="周末去了图书馆"></ERROR>
</DOC>
<DOC>
<TEXT id="27">
朋友门周末看了电影。
</TEXT>
<CORRECTION>
朋友们周末看了电影。
</CORRECTION>
<ERROR start_off="3" end_off="3" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="28">
我们昨天写作业。
</TEXT>
<CORRECTION>
我们昨天写了作业。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="29">
你买了iPhone今天。
</TEXT>
<CORRECTION>
你今天买了iPhone。
</CORRECTION>
<ERROR start_off="2" end_off="11" type="W" answer="今天买了iPhone"></ERROR>
</DOC>
<DOC>
<TEXT id="30">
我的同屋周末去了了学校。
</TEXT>
<CORRECTION>
我的同屋周末去了学校。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="31">
他周末买iPhone。
</TEXT>
<CORRECTION>
他周末买了iPhone。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="32">
老师喝了茶2023年。
</TEXT>
<CORRECTION>
老师2023年喝了茶。
</CORRECTION>
<ERROR start_off="3" end_off="10" type="W" answer="2023年喝了茶"></ERROR>
</DOC>
<DOC>
<TEXT id="33">
我门2023年去了图书馆。
</TEXT>
<CORRECTION>
我们2023年去了图书馆。
</CORRECTION>
<ERROR start_off="2" end_off="2" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="34">
我们去年去图书馆。
</TEXT>
<CORRECTION>
我们去年去了图书馆。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="35">
我的同屋写了作业上午。
</TEXT>
<CORRECTION>
我的同屋上午写了作业。
</CORRECTION>
<ERROR start_off="5" end_off="10" type="W" answer="上午写了作业"></ERROR>
</DOC>
<DOC>
<TEXT id="36">
他2023年买了了iPhone。
</TEXT>
<CORRECTION>
他2023年买了iPhone。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="37">
他上午买苹果。
</TEXT>
<CORRECTION>
他上午买了苹果。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="38">
我们看了电影2023年。
</TEXT>
<CORRECTION>
我们2023年看了电影。
</CORRECTION>
<ERROR start_off="3" end_off="11" type="W" answer="2023年看了电影"></ERROR>
</DOC>
<DOC>
<TEXT id="39">
我的同屋昨天喝了了茶。
</TEXT>
<CORRECTION>
我的同屋昨天喝了茶。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="40">
老师今天买苹果。
</TEXT>
<CORRECTION>
老师今天买了苹果。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="41">
妈妈去了图书馆今天。
</TEXT>
<CORRECTION>
妈妈今天去了图书馆。
</CORRECTION>
<ERROR start_off="3" end_off="9" type="W" answer="今天去了图书馆"></ERROR>
</DOC>
<DOC>
<TEXT id="42">
他今天写了了作业。
</TEXT>
<CORRECTION>
他今天写了作业。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="43">
妈妈去年写作业。
</TEXT>
<CORRECTION>
妈妈去年写了作业。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="44">
朋友们看了电影去年。
</TEXT>
<CORRECTION>
朋友们去年看了电影。
</CORRECTION>
<ERROR start_off="4" end_off="9" type="W" answer="去年看了电影"></ERROR>
</DOC>
<DOC>
<TEXT id="45">
朋友门上午买了iPhone。
</TEXT>
<CORRECTION>
朋友们上午买了iPhone。
</CORRECTION>
<ERROR start_off="3" end_off="3" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="46">
老师2023年吃饭。
</TEXT>
<CORRECTION>
老师2023年吃了饭。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="47">
我的同屋喝了茶上午。
</TEXT>
<CORRECTION>
我的同屋上午喝了茶。
</CORRECTION>
<ERROR start_off="5" end_off="9" type="W" answer="上午喝了茶"></ERROR>
</DOC>
<DOC>
<TEXT id="48">
他2023年去了了学校。
</TEXT>
<CORRECTION>
他2023年去了学校。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="49">
朋友门周末去了学校。
</TEXT>
<CORRECTION>
朋友们周末去了学校。
</CORRECTION>
<ERROR start_off="3" end_off="3" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="50">
妈妈去了学校周末。
</TEXT>
<CORRECTION>
妈妈周末去了学校。
</CORRECTION>
<ERROR start_off="3" end_off="8" type="W" answer="周末去了学校"></ERROR>
</DOC>
<DOC>
<TEXT id="51">
我门上午写了作业。
</TEXT>
<CORRECTION>
我们上午写了作业。
</CORRECTION>
<ERROR start_off="2" end_off="2" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="52">
我2023年买iPhone。
</TEXT>
<CORRECTION>
我2023年买了iPhone。
</CORRECTION>
<ERROR start_off="8" end_off="8" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="53">
他去了学校今天。
</TEXT>
<CORRECTION>
他今天去了学校。
</CORRECTION>
<ERROR start_off="2" end_off="7" type="W" answer="今天去了学校"></ERROR>
</DOC>
<DOC>
<TEXT id="54">
我们去年写了了作业。
</TEXT>
<CORRECTION>
我们去年写了作业。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="55">
我门周末看了电影。
</TEXT>
<CORRECTION>
我们周末看了电影。
</CORRECTION>
<ERROR start_off="2" end_off="2" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="56">
我们买了苹果昨天。
</TEXT>
<CORRECTION>
我们昨天买了苹果。
</CORRECTION>
<ERROR start_off="3" end_off="8" type="W" answer="昨天买了苹果"></ERROR>
</DOC>
<DOC>
<TEXT id="57">
你今天写了了作业。
</TEXT>
<CORRECTION>
你今天写了作业。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="58">
我上午写作业。
</TEXT>
<CORRECTION>
我上午写了作业。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="59">
妈妈去了学校昨天。
</TEXT>
<CORRECTION>
妈妈昨天去了学校。
</CORRECTION>
<ERROR start_off="3" end_off="8" type="W" answer="昨天去了学校"></ERROR>
</DOC>
<DOC>
<TEXT id="60">
你昨天去了了图书馆。
</TEXT>
<CORRECTION>
你昨天去了图书馆。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="61">
你昨天喝茶。
</TEXT>
<CORRECTION>
你昨天喝了茶。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="62">
他去了图书馆昨天。
</TEXT>
<CORRECTION>
他昨天去了图书馆。
</CORRECTION>
<ERROR start_off="2" end_off="8" type="W" answer="昨天去了图书馆"></ERROR>
</DOC>
<DOC>
<TEXT id="63">
妈妈2023年买了了iPhone。
</TEXT>
<CORRECTION>
妈妈2023年买了iPhone。
</CORRECTION>
<ERROR start_off="10" end_off="10" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="64">
我的同屋今天喝茶。
</TEXT>
<CORRECTION>
我的同屋今天喝了茶。
</CORRECTION>
<ERROR start_off="8" end_off="8" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="65">
妈妈写了作业昨天。
</TEXT>
<CORRECTION>
妈妈昨天写了作业。
</CORRECTION>
<ERROR start_off="3" end_off="8" type="W" answer="昨天写了作业"></ERROR>
</DOC>
<DOC>
<TEXT id="66">
我的同屋昨天去了了图书馆。
</TEXT>
<CORRECTION>
我的同屋昨天去了图书馆。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="67">
我门去年喝了茶。
</TEXT>
<CORRECTION>
我们去年喝了茶。
</CORRECTION>
<ERROR start_off="2" end_off="2" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="68">
老师看了电影周末。
</TEXT>
<CORRECTION>
老师周末看了电影。
</CORRECTION>
<ERROR start_off="3" end_off="8" type="W" answer="周末看了电影"></ERROR>
</DOC>
<DOC>
<TEXT id="69">
妈妈今天吃了了饭。
</TEXT>
<CORRECTION>
妈妈今天吃了饭。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="70">
你今天吃饭。
</TEXT>
<CORRECTION>
你今天吃了饭。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="71">
我的同屋吃了饭今天。
</TEXT>
<CORRECTION>
我的同屋今天吃了饭。
</CORRECTION>
<ERROR start_off="5" end_off="9" type="W" answer="今天吃了饭"></ERROR>
</DOC>
<DOC>
<TEXT id="72">
老师今天去了了图书馆。
</TEXT>
<CORRECTION>
老师今天去了图书馆。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="73">
我昨天买苹果。
</TEXT>
<CORRECTION>
我昨天买了苹果。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="74">
老师买了iPhone昨天。
</TEXT>
<CORRECTION>
老师昨天买了iPhone。
</CORRECTION>
<ERROR start_off="3" end_off="12" type="W" answer="昨天买了iPhone"></ERROR>
</DOC>
<DOC>
<TEXT id="75">
朋友门周末喝了茶。
</TEXT>
<CORRECTION>
朋友们周末喝了茶。
</CORRECTION>
<ERROR start_off="3" end_off="3" type="S" answer="们"></ERROR>
</DOC>
<DOC>
<TEXT id="76">
他上午买iPhone。
</TEXT>
<CORRECTION>
他上午买了iPhone。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="77">
妈妈买了苹果去年。
</TEXT>
<CORRECTION>
妈妈去年买了苹果。
</CORRECTION>
<ERROR start_off="3" end_off="8" type="W" answer="去年买了苹果"></ERROR>
</DOC>
<DOC>
<TEXT id="78">
老师今天看了了电影。
</TEXT>
<CORRECTION>
老师今天看了电影。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="79">
妈妈昨天看电影。
</TEXT>
<CORRECTION>
妈妈昨天看了电影。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="80">
我去了图书馆2023年。
</TEXT>
<CORRECTION>
我2023年去了图书馆。
</CORRECTION>
<ERROR start_off="2" end_off="11" type="W" answer="2023年去了图书馆"></ERROR>
</DOC>
<DOC>
<TEXT id="81">
老师昨天去了了图书馆。
</TEXT>
<CORRECTION>
老师昨天去了图书馆。
</CORRECTION>
<ERROR start_off="7" end_off="7" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="82">
我们周末去图书馆。
</TEXT>
<CORRECTION>
我们周末去了图书馆。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="83">
老师看了电影上午。
</TEXT>
<CORRECTION>
老师上午看了电影。
</CORRECTION>
<ERROR start_off="3" end_off="8" type="W" answer="上午看了电影"></ERROR>
</DOC>
<DOC>
<TEXT id="84">
你2023年买了了iPhone。
</TEXT>
<CORRECTION>
你2023年买了iPhone。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="85">
我上午买iPhone。
</TEXT>
<CORRECTION>
我上午买了iPhone。
</CORRECTION>
<ERROR start_off="5" end_off="5" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="86">
他去了图书馆去年。
</TEXT>
<CORRECTION>
他去年去了图书馆。
</CORRECTION>
<ERROR start_off="2" end_off="8" type="W" answer="去年去了图书馆"></ERROR>
</DOC>
<DOC>
<TEXT id="87">
你2023年吃了了饭。
</TEXT>
<CORRECTION>
你2023年吃了饭。
</CORRECTION>
<ERROR start_off="9" end_off="9" type="R"></ERROR>
</DOC>
<DOC>
<TEXT id="88">
妈妈昨天喝茶。
</TEXT>
<CORRECTION>
妈妈昨天喝了茶。
</CORRECTION>
<ERROR start_off="6" end_off="6" type="M" answer="了"></ERROR>
</DOC>
<DOC>
<TEXT id="89">
我的同屋看了电影2023年。
</TEXT>
<CORRECTION>
我的同屋2023年看了电影。
</CORRECTION>
<ERROR start_off="5" end_off="13" type="W" answer="2023年看了电影"></ERROR>
</DOC>
